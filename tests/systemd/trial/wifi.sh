#!/bin/bash
# Tries the Wi-Fi code against the real NetworkManager, wpa_supplicant and polkit, under the service's hardening.
#
#   sudo tests/systemd/trial/wifi.sh [RELEASE]
#
# It runs in a virtual machine with no network card, whose kernel simulates three radios: Umpire's, a router's and a
# phone's. It needs debootstrap, systemd-container and qemu-system-x86.
# shellcheck source=tests/systemd/trial/debian.sh
source "$(dirname "$0")/debian.sh"

contained --setenv=PIP_CERT=/root/trusted.crt /root/umpire/tests/systemd/trial/radios.sh prepare
mke2fs -q -F -t ext4 -d "$root" "$root.disk" 3G
# With -icount its clock follows its work, so time limits mean the same however busy this computer is.
timeout 3000 qemu-system-x86_64 -icount shift=0,sleep=off -rtc clock=vm \
    -m 1024 -nic none -display none -no-reboot -serial "file:$root.console" \
    -drive "file=$root.disk,format=raw,if=virtio,cache=unsafe" -kernel "$root/vmlinuz" -initrd "$root/initrd.img" \
    -append "root=/dev/vda rw quiet console=ttyS0 systemd.mask=serial-getty@ttyS0.service cfg80211.ieee80211_regdom=DE"
grep -a -E "^(ok|FAILED)" "$root.console"
if grep -a -q ^FAILED "$root.console"; then exit 1; fi
grep -a -q "^ok: the end" "$root.console"
rm -rf --one-file-system "$root" "$root.disk" "$root.console"
