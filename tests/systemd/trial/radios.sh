#!/bin/bash
# Inside the virtual machine of wifi.sh: `prepare` before it boots, and `play` the router and the phone once it has.
# shellcheck source=tests/systemd/trial/checks.sh
source "$(dirname "$0")/checks.sh"

prepare() {
    printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
    mkdir -p /etc/initramfs-tools/conf.d && echo MODULES=list >/etc/initramfs-tools/conf.d/small
    check "packages" 'DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends linux-image-amd64 zstd \
        network-manager wpasupplicant dnsmasq-base polkitd iw wireless-regdb hostapd iproute2 busybox python3-pip &&
        printf "virtio_pci\nvirtio_blk\next4\ncrc32c\n" >>/etc/initramfs-tools/modules && update-initramfs -u &&
        pip install -q --target /opt/trial msgspec platformdirs'
    cp -r /root/umpire/assistant /root/umpire/tests/systemd/trial/wifi_service.py /opt/trial
    python3 -m compileall -q /opt/trial
    groupadd --system gpio && useradd --system --user-group umpire
    cp /root/umpire/systemd/umpire.rules /etc/polkit-1/rules.d/50-umpire.rules
    sed -e 's|^ExecStart=.*|ExecStart=/usr/bin/python3 /opt/trial/wifi_service.py\nStandardOutput=file:/dev/ttyS0|' \
        -e 's/^Type=.*/Type=oneshot/; /^\(Restart\|Watchdog\|TimeoutStart\)/d' \
        /root/umpire/systemd/umpire.service >/etc/systemd/system/umpire.service
    printf '[keyfile]\nunmanaged-devices=except:interface-name:wlan0\n' >/etc/NetworkManager/conf.d/trial.conf
    printf '[Unit]\nAfter=NetworkManager.service\nSuccessAction=poweroff\nFailureAction=poweroff\n[Service]\n%s\n%s\n' \
        "ExecStart=$0 play" StandardOutput=file:/dev/ttyS0 >/etc/systemd/system/trial.service
    systemctl --quiet add-wants multi-user.target trial.service
}

own_radio() { ip netns add "$1" && iw phy "phy$2" set netns name "$1" && ip -n "$1" link set "wlan$2" up; }

router() {
    own_radio router 1
    ip -n router address add 192.168.50.1/24 dev wlan1
    # The name and password are those of wifi_service.py.
    printf '%s\n' interface=wlan1 hw_mode=g channel=1 wpa=2 wpa_key_mgmt=WPA-PSK rsn_pairwise=CCMP \
        'ssid=--ask: Café\; x' 'wpa_passphrase= back\slash "secret" ' >/run/router.conf
    ip netns exec router hostapd -B /run/router.conf
    ip netns exec router dnsmasq --port=0 --dhcp-range=192.168.50.10,192.168.50.20
}

# Joins the hotspot, takes an address from it, calls at port 80, and leaves.
phone() {
    own_radio phone 2
    printf 'network={\nssid="Umpire-TEST"\npsk="hotspotsecret"\n}\n' >/run/phone.conf
    # shellcheck disable=SC2016  # udhcpc sets the variables.
    printf '#!/bin/sh\n[ "$1" != bound ] || ip address replace "$ip/24" dev wlan2\n' >/root/bound && chmod +x /root/bound
    ip netns exec phone wpa_supplicant -B -P /run/phone.pid -i wlan2 -c /run/phone.conf
    ip netns exec phone busybox udhcpc -q -f -i wlan2 -s /root/bound
    ip netns exec phone busybox nc 10.42.0.1 80 </dev/null
    kill "$(</run/phone.pid)"
}

play() {
    modprobe mac80211_hwsim radios=3
    router
    phone &
    systemctl start umpire.service || { journalctl --no-pager --lines 150 && exit 1; }
    check "no password is in the journal" '! journalctl | grep -e hotspotsecret -e slash'
    check "the password is saved for the next start" "grep -r psk=.*slash /etc/NetworkManager/system-connections"
    echo "ok: the end"
}

"$1"
