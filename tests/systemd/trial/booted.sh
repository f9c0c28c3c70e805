#!/bin/bash
# The installed service under the real systemd, polkit and NetworkManager, with no network. It runs once per boot.
# shellcheck disable=SC2016,SC2034,SC2317  # check expands its code itself.
# shellcheck source=tests/systemd/trial/checks.sh
source "$(dirname "$0")/checks.sh"
export PIP_NO_INDEX=1 PIP_FIND_LINKS=/root/wheels

page() { curl --silent --show-error --fail-with-body --max-time 30 -b /root/cookies -c /root/cookies "http://127.0.0.1$1" "${@:2}"; }
post() { page "$1" --json "$2"; }
service() { systemctl show --value --property "$1" umpire.service; }
within() { for _ in $(seq "$1"); do eval "$2" && return || sleep 1; done && false; }
kept() { sha256sum /etc/umpire/hardware.toml /var/lib/umpire/{owner,hotspot}.json /boot/firmware/config.txt && page /healthz; }

start_game() {
    post /api/join '{"code": "2468"}' &&
        post /api/command '{"do": "sit", "name": "Ann"}' &&
        post /api/command '{"do": "sit", "name": "Ben", "phone": false}' &&
        post /api/command '{"do": "choose", "game": "zoink", "pieces": {"red": 9, "blue": 9}}' &&
        post /api/command '{"do": "start"}'
}

first_boot() {
    check "it is ready on port 80 with no network" '[[ $(service ActiveState) == active ]] && page /healthz'
    check "it is not root" '[[ $(stat -c %U "/proc/$(service MainPID)") == umpire ]]'
    check "doctor gets its findings from the service" 'umpire doctor | tee /root/out; grep -q "^ok *service" /root/out'
    cat /root/said
    check "the PIN can be set with sudo" 'printf "2468\n2468\n" | umpire pin'
    check "a game starts" start_game
    check "the panel labels print under the hardening" 'page "/print/pdf?what=panel" -o /root/panel.pdf'
    check "polkit grants Wi-Fi, and no more of NetworkManager" \
        '[[ $(runuser -u umpire -- nmcli -t general permissions | grep -c :yes$) == 4 ]]'
    check "the bundle has the journal, and not the hotspot's password" \
        'umpire doctor --bundle /root/bundle.zip; python3 -m zipfile -e /root/bundle.zip /root/bundle &&
        grep -i started /root/bundle/log.txt && ! grep -r "$(umpire address | grep -oP "password \K.*")" /root/bundle'

    local pid && pid=$(service MainPID)
    check "the watchdog is fed" 'sleep 35 && [[ $(service MainPID) == "$pid" ]]'
    kill -STOP "$pid"
    check "a frozen service is restarted" 'within 90 "[[ \$(service MainPID) != $pid ]] && page /healthz --max-time 1"'

    echo "# edited" >>/etc/umpire/hardware.toml
    local before old && before=$(kept) && old=$(readlink /opt/umpire/current)
    check "an upgrade replaces the version" 'installer && [[ ! -e $old ]] && [[ $(service ActiveState) == active ]]'
    check "and keeps game, PIN, hotspot and settings" '[[ $(kept) == "$before" ]]'

    old=$(readlink /opt/umpire/current)
    cp /root/umpire/assistant/cli/run.py /root/run.py
    echo "import missing_module" >>/root/umpire/assistant/cli/run.py
    pid=$(service MainPID)
    check "a version that does not load never stops the old one" '! installer && [[ $(service MainPID) == "$pid" ]]'
    printf 'import click\ncommand = click.Command("run")\n' >/root/umpire/assistant/cli/run.py
    echo "# newer" >>/root/umpire/systemd/umpire.service
    check "a version that does not start is taken back" '! installer 2>/root/out && grep "still in use" /root/out'
    check "with its unit, and nothing is lost" \
        '[[ $(echo /opt/umpire/releases/*) == "$old" && $(kept) == "$before" ]] && ! grep newer /etc/systemd/system/umpire.service'

    check "a wrong PIN does not shut down" '! post /api/device/shutdown "{\"pin\": \"1111\"}"'
    touch /root/booted
    post /api/device/shutdown '{"pin": "2468"}' >/dev/null
    sleep 60
    check "the page shuts down" false
}

second_boot() {
    check "the page shut it down, and the service stopped cleanly" \
        'journalctl --boot -1 --unit umpire --lines 5 | grep "Deactivated successfully"'
    check "the game goes on" 'page /healthz | grep zoink && page /api/view | grep Ann'
    check "uninstalling keeps the games" 'installer --uninstall && [[ -s /var/lib/umpire/owner.json ]] && ! page /healthz'
    check "and restores the rest" 'cmp /root/config.txt /boot/firmware/config.txt && [[ $(</etc/hostname) == raspberrypi ]]'
    check "purging leaves nothing" \
        'installer --uninstall --purge && ! id umpire && ! find /etc /opt /boot /usr/local /var/lib -name "*umpire*" | grep .'
    echo "ok: the end"
    systemctl poweroff
}

if [[ -e /root/booted ]]; then second_boot; else first_boot; fi
