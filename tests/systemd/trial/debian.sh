# shellcheck shell=bash
# Makes a fresh Debian of the release $1 in $root, with a copy of this clone in /root/umpire.
set -euo pipefail

release=${1:-bookworm}
clone=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
base=${TMPDIR:-/tmp}/umpire-trial/base-$release
root=${TMPDIR:-/tmp}/umpire-trial/$(basename "$0" .sh)-$release

contained() { systemd-nspawn --quiet --register=no --keep-unit --console=pipe --directory="$root" "$@"; }

if [[ ! -d $base ]]; then
    mkdir -p "$base.new"
    debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates "$release" "$base.new"
    mv "$base.new" "$base"
fi
rm -rf --one-file-system "$root"
cp -a "$base" "$root"
mkdir "$root/root/umpire"
git -C "$clone" ls-files -z --cached --others --exclude-standard |
    tar -C "$clone" --null --ignore-failed-read -T - -c | tar -C "$root/root/umpire" -x
cp /etc/ssl/certs/ca-certificates.crt "$root/root/trusted.crt"
