# shellcheck shell=bash
# Shared by the scripts that run inside the throwaway Debian.
set -euo pipefail

[[ $0 == /root/umpire/* && -e /root/trusted.crt ]] || { echo "Only the trial's install.sh runs this." && exit 1; }
trap 'echo "FAILED: line $LINENO of $0"' ERR

# check WHAT CODE: stop the trial unless CODE succeeds.
check() {
    if eval "$2" >/root/said 2>&1; then echo "ok: $1"; else cat /root/said && echo "FAILED: $1" && exit 1; fi
}

installer() { /root/umpire/systemd/install.sh "$@"; }
fingerprint() { find "$@" -xdev \( -type f -o -type l \) -printf '%p %s %T@ %l\n' | sort | sha256sum; }
