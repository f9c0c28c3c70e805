#!/bin/bash
# Tries the installer for real, in a throwaway Debian under /tmp. This computer's own system is not changed.
#
#   sudo tests/systemd/trial/install.sh [bookworm|trixie]
#
# It needs debootstrap and systemd-container. unbooted.sh installs with this computer's internet connection and starts
# no service. Then the Debian boots with no network at all, and booted.sh uses, upgrades, breaks and removes Umpire.
# shellcheck source=tests/systemd/trial/debian.sh
source "$(dirname "$0")/debian.sh"

contained --setenv=PIP_CERT=/root/trusted.crt /root/umpire/tests/systemd/trial/unbooted.sh

cat >"$root/etc/systemd/system/trial.service" <<'END'
[Unit]
After=umpire.service
FailureAction=poweroff
[Service]
ExecStart=/root/umpire/tests/systemd/trial/booted.sh
StandardOutput=append:/root/trial.log
END
for _ in "until the page powers it off" "until Umpire is removed"; do
    : >"$root/root/trial.log"
    contained --private-network --boot -- systemd.wants=trial.service >"$root.console" 2>&1 </dev/null
    cat "$root/root/trial.log"
    if grep -q ^FAILED "$root/root/trial.log"; then exit 1; fi
done
grep -q "^ok: the end" "$root/root/trial.log"
rm -rf --one-file-system "$root" "$root.console"
