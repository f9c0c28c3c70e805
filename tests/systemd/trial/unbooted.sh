#!/bin/bash
# The first installation, on a Debian that has not booted. It gets a Pi's config.txt.
# shellcheck disable=SC2016,SC2034  # check expands its code itself.
# shellcheck source=tests/systemd/trial/checks.sh
source "$(dirname "$0")/checks.sh"

printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
# Raspberry Pi OS comes with these libraries, and the venv sees them.
apt-get install -qq --no-install-recommends curl python3-{pil,click,flask,gpiozero,tqdm} >/dev/null 2>&1
mkdir -p /boot/firmware
printf 'camera_auto_detect=1\n\n[cm5]\ndtoverlay=dwc2\n' | tee /root/config.txt >/boot/firmware/config.txt
echo raspberrypi >/etc/hostname
printf '127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n' >/etc/hosts

before=$(fingerprint /etc /opt /boot /var /usr/local)
check "a dry run changes nothing" 'installer --dry-run && [[ $(fingerprint /etc /opt /boot /var /usr/local) == "$before" ]]'
check "one command installs" installer
tail -n 2 /root/said
check "NumPy is the system's" '/opt/umpire/current/bin/python -c "import numpy; print(numpy.__file__)" | grep ^/usr/lib'
check "the boot settings apply to every board" '[[ $(tail -n 2 /boot/firmware/config.txt | xargs) == "[all] include umpire.txt" ]]'
check "the boot settings name pins" 'grep ^gpio= /boot/firmware/umpire.txt'
check "the computer is called umpire" '[[ $(</etc/hostname) == umpire ]] && grep -P "^127.0.1.1\tumpire$" /etc/hosts'
check "the unit is clean" 'systemd-analyze verify --recursive-errors=no umpire.service && [[ ! -s /root/said ]]'
check "its exposure is under 4" 'systemd-analyze security --offline=true --threshold=39 /etc/systemd/system/umpire.service'
tail -n 1 /root/said
check "doctor sees that the service is not running" '! umpire doctor >/root/out && grep "^failed *service" /root/out'
check "wheels are kept for upgrades without a network" \
    '/opt/umpire/current/bin/pip download -q -d /root/wheels -c /opt/umpire/current/constraints.txt hatchling /root/umpire'
