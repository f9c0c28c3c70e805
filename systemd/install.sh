#!/bin/bash
# Installs, upgrades or removes Umpire on Raspberry Pi OS. See docs/manual/install.md.
#
# Each version gets its own venv under /opt/umpire/releases, with its own copy of the system files. Nothing in use
# changes until the new one has passed its checks, and if it then does not start, the old one is put back.
[ -n "${BASH_VERSION:-}" ] || exec bash "$0" "$@"
set -euo pipefail
umask 022

SOURCE=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
readonly SOURCE
readonly HOME_FOLDER=/opt/umpire
readonly CURRENT=$HOME_FOLDER/current
readonly DATA=/var/lib/umpire
readonly SETTINGS=/etc/umpire/hardware.toml
readonly BOOT=/boot/firmware
readonly INCLUDE_LINE="include umpire.txt"
readonly COMMAND=/usr/local/bin/umpire
readonly KEEP_HOST_NAME=/etc/cloud/cloud.cfg.d/99-umpire.cfg
readonly HOSTS_TEMPLATE=/etc/cloud/templates/hosts.debian.tmpl
readonly FORMER_HOST_NAME=$HOME_FOLDER/former-hostname
# Not whichever is first on PATH: apt builds picamera2 for this one.
readonly PYTHON=/usr/bin/python3
readonly PACKAGES=(python3-venv python3-numpy avahi-daemon network-manager dnsmasq-base polkitd iw fonts-dejavu-core
    espeak-ng)
readonly PI_PACKAGES=(python3-picamera2 python3-lgpio)
declare -rA SYSTEM_FILES=(
    [umpire.service]=/etc/systemd/system/umpire.service
    [umpire.rules]=/etc/polkit-1/rules.d/50-umpire.rules
    [journald.conf]=/etc/systemd/journald.conf.d/umpire.conf
    [wifi-powersave.conf]=/etc/NetworkManager/conf.d/umpire.conf
)

dry_run=false uninstall=false purge=false country="" host_name=""
release="" previous="" switched=false

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [OPTION]...
Install Umpire, or upgrade it to the version in this folder. Games, boxes and settings stay.

  --country CODE   the country for Wi-Fi, such as US or DE, if none is set yet
  --hostname NAME  be found as NAME.local (the first installation chooses umpire)
  --dry-run        print the steps and change nothing; needs no sudo
  --uninstall      remove Umpire, but keep games, boxes and settings
  --purge          with --uninstall: delete those too
END
}

say() { printf '==> %s\n' "$*"; }
die() { printf 'Error: %s\n' "$*" >&2 && exit 1; }
is_pi() { grep -qs "Raspberry Pi" /proc/device-tree/model; }
is_booted() { [[ -d /run/systemd/system ]] && ! systemd-detect-virt --quiet --chroot; }

# Every change to the system goes through here.
run() {
    if $dry_run; then
        printf '    %s\n' "$*"
    else
        "$@"
    fi
}

# write FILE COMMAND...: replace FILE with what COMMAND prints, whole or not at all.
write() {
    local file=$1
    shift
    mkdir -p "$(dirname "$file")"
    "$@" >"$file.new" || { rm -f "$file.new" && return 1; }
    sync "$file.new"
    mv -f "$file.new" "$file"
}

read_options() {
    while (($#)); do
        case $1 in
        --country=* | --hostname=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --dry-run) dry_run=true ;;
        --uninstall) uninstall=true ;;
        --purge) purge=true ;;
        --country)
            [[ ${2:-} =~ ^[A-Za-z]{2}$ ]] || die "--country takes two letters, such as US or DE."
            country=${2^^} && shift
            ;;
        --hostname)
            [[ ${2:-} =~ ^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$ ]] ||
                die "--hostname takes small letters, digits and inner hyphens, 63 at most."
            host_name=$2 && shift
            ;;
        -h | --help) usage && exit ;;
        *) die "There is no option $1. Try --help." ;;
        esac
        shift
    done
    if $purge && ! $uninstall; then die "--purge goes with --uninstall."; fi
}

check_system() {
    command -v apt-get >/dev/null || die "This needs Raspberry Pi OS or Debian. Elsewhere, see the README."
    [[ $(dpkg --print-architecture) =~ ^(arm64|amd64)$ ]] || die "This needs the 64-bit Raspberry Pi OS."
    grep -Eq '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        die "This needs the Bookworm or Trixie release of Raspberry Pi OS or Debian."
    [[ -f $SOURCE/pyproject.toml ]] || die "Run this from a clone of Umpire: $SOURCE has no pyproject.toml."
}

install_packages() {
    local package wanted=("${PACKAGES[@]}") missing=()
    if is_pi; then wanted+=("${PI_PACKAGES[@]}"); fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing system packages"
    run apt-get update -qq
    run env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq --no-install-recommends \
        "${missing[@]}"
}

add_user() {
    local group
    for group in video gpio audio umpire; do
        getent group $group >/dev/null || run groupadd --system $group
    done
    getent passwd umpire >/dev/null ||
        run useradd --system --gid umpire --home-dir $DATA --no-create-home --shell /usr/sbin/nologin umpire
    run install -d -o umpire -g umpire -m 0700 $DATA
}

pin_numpy() { $PYTHON -I -c 'import numpy; print(f"numpy=={numpy.__version__}")'; }

build_release() {
    release=$HOME_FOLDER/releases/$(date +%Y%m%d-%H%M%S)-$$
    say "Building $release (a few minutes)"
    run $PYTHON -m venv --system-site-packages "$release"
    # picamera2 is compiled against the system's NumPy, so pip must not bring another.
    run write "$release/constraints.txt" pin_numpy
    run "$release/bin/python" -I -m pip install --quiet --no-cache-dir --disable-pip-version-check --only-binary :all: \
        --constraint "$release/constraints.txt" "$SOURCE"
    run cp -r "$SOURCE/systemd" "$release/systemd"
}

# As the service's user, in a folder where lgpio can make its pipe.
try_release() (
    cd $DATA
    local modules="cv2, assistant.cli.run"
    if is_pi; then modules+=", picamera2, lgpio"; fi
    runuser -u umpire -- "$release/bin/python" -I -c "import $modules"
    rm -f $DATA/.lgd-nfy*
    runuser -u umpire -- "$release/bin/python" -I -m firmware_cfg check $SETTINGS >/dev/null
)

check_release() {
    say "Checking it"
    [[ -e $SETTINGS ]] || run write $SETTINGS "$release/bin/python" -I -m firmware_cfg default
    run try_release
    run write "$release/boot.txt" "$release/bin/python" -I -m firmware_cfg boot $SETTINGS
}

# An [all] of our own, because the file may end in a section for another board.
with_include() { cat $BOOT/config.txt && printf '\n[all]\n%s\n' "$INCLUDE_LINE"; }
without_include() { sed -z "s/\n\[all\]\n$INCLUDE_LINE\n//" $BOOT/config.txt | sed "/^$INCLUDE_LINE\r\?$/d"; }
has_include() { grep -qs "^$INCLUDE_LINE" $BOOT/config.txt; }

switch_to() {
    local name
    for name in "${!SYSTEM_FILES[@]}"; do
        if $dry_run || [[ -e $1/systemd/$name ]]; then # The version that is put back may lack a file.
            run write "${SYSTEM_FILES[$name]}" cat "$1/systemd/$name"
        fi
    done
    if [[ -f $BOOT/config.txt ]]; then
        run write $BOOT/umpire.txt cat "$1/boot.txt"
        has_include || run write $BOOT/config.txt with_include
    fi
    run sync --file-system "$1"
    run ln -sfn "$1" $CURRENT.new
    run mv -fT $CURRENT.new $CURRENT
    run ln -sfn $CURRENT/bin/umpire $COMMAND
    run systemctl --quiet enable umpire.service
}

# systemctl waits for the service's READY, which comes once the referee and the web server answer.
start() {
    is_booted || return 0
    run systemctl daemon-reload
    run systemctl restart umpire.service
}

# Runs on every exit before the work is done, Ctrl-C included.
take_back() {
    trap '' INT TERM HUP
    set +e
    if $switched && is_booted; then journalctl --unit umpire --lines 20 --no-pager >&2; fi
    if $switched && [[ -z $previous ]]; then
        printf 'Error: Umpire is installed but does not start. Run: sudo umpire doctor\n' >&2
        exit 1
    fi
    if $switched; then switch_to "$previous" && start; fi
    [[ -z $release ]] || rm -rf "$release"
    printf 'Error: The installation failed.%s\n' "${previous:+ The version from before is still in use.}" >&2
    exit 1
}

remove_older_releases() {
    local folder
    for folder in "$HOME_FOLDER"/releases/*; do
        [[ ! -d $folder || $folder == "$release" ]] || run rm -rf "$folder"
    done
}

hosts_with_name() { sed '/^127\.0\.1\.1[[:space:]]/d' /etc/hosts && printf '127.0.1.1\t%s\n' "$1"; }

# Imager has cloud-init write /etc/hosts from this template at each start, with the old name. No drop-in outranks that.
template_without_name() { sed -E 's/^.* # umpire \{#(.*)#\}.*/\1/' $HOSTS_TEMPLATE; }
template_with_name() { template_without_name | sed -E "s/^127\.0\.1\.1[[:space:]].*/127.0.1.1 $1 # umpire {#&#}./"; }

set_host_name() {
    say "Naming this computer $1"
    run write /etc/hostname echo "$1"
    run write /etc/hosts hosts_with_name "$1"
    is_booted || return 0
    run hostnamectl set-hostname "$1"
    run systemctl try-restart avahi-daemon.service
}

present_host_name() { [[ ! -e /etc/hostname ]] || cat /etc/hostname; }

# The first installation that gets this far names the computer, even if one before it did not start.
choose_host_name() {
    if [[ ! -e $FORMER_HOST_NAME ]]; then
        run write $FORMER_HOST_NAME present_host_name
        host_name=${host_name:-umpire}
    fi
    [[ ! -f $HOSTS_TEMPLATE ]] || run write $HOSTS_TEMPLATE template_with_name "${host_name:-$(present_host_name)}"
    [[ -n $host_name ]] || return 0
    # On Trixie, cloud-init would bring back the name from Raspberry Pi Imager at the next start.
    [[ ! -d $(dirname $KEEP_HOST_NAME) ]] || run write $KEEP_HOST_NAME echo "preserve_hostname: true"
    set_host_name "$host_name"
}

choose_country() {
    if [[ -n $country ]]; then
        say "Setting the Wi-Fi country to $country"
        run raspi-config nonint do_wifi_country "$country" ||
            say "Note: the country could not be set. Try: sudo raspi-config, Localisation Options, WLAN Country"
    elif is_pi && ! grep -qs 'cfg80211.ieee80211_regdom=[A-Z]' $BOOT/cmdline.txt; then
        say "Note: Wi-Fi and the hotspot stay off until a country is set. Run this again with --country CODE."
    fi
}

install_umpire() {
    check_system
    if [[ -d $CURRENT ]]; then previous=$(readlink -f $CURRENT); fi
    $dry_run || trap take_back EXIT
    install_packages
    add_user
    build_release
    check_release
    say "Starting it"
    switched=true
    switch_to "$release"
    start
    trap - EXIT
    remove_older_releases
    choose_host_name
    choose_country
    say "Umpire starts with this computer from now on. After a change of pins or camera, restart the computer."
    run $COMMAND address
}

uninstall_umpire() {
    say "Removing Umpire"
    if [[ -e ${SYSTEM_FILES[umpire.service]} ]]; then
        if is_booted; then run systemctl stop umpire.service; fi
        run systemctl --quiet disable umpire.service
    fi
    if has_include; then run write $BOOT/config.txt without_include; fi
    if [[ -f $HOSTS_TEMPLATE ]]; then run write $HOSTS_TEMPLATE template_without_name; fi
    if [[ -s $FORMER_HOST_NAME ]]; then set_host_name "$(<$FORMER_HOST_NAME)"; fi
    run rm -rf "${SYSTEM_FILES[@]}" $COMMAND $BOOT/umpire.txt $KEEP_HOST_NAME $HOME_FOLDER
    if is_booted; then run systemctl daemon-reload; fi
    if $purge; then
        run rm -rf $DATA "$(dirname $SETTINGS)"
        if getent passwd umpire >/dev/null; then run userdel umpire; fi
    else
        say "Games and boxes stay in $DATA, and settings in $SETTINGS."
    fi
}

main() {
    read_options "$@"
    if $dry_run; then
        say "Dry run: nothing below is done."
    else
        ((EUID == 0)) || die "Run this with sudo, or add --dry-run to see what it does."
        exec 9>/run/umpire-install.lock
        flock --nonblock 9 || die "Another installation is running."
    fi
    if $uninstall; then uninstall_umpire; else install_umpire; fi
}

main "$@"
