#!/bin/bash
# Runs Umpire on an emulated Pi 4 processor, with Bookworm's Python and NumPy and the aarch64 wheels.
#
#   tests/systemd/trial/aarch64.sh
#
# It needs Debian 12 and a Python 3.11 with pip, but no root: qemu-user and the rest are unpacked under $TMPDIR.
set -euo pipefail
cd "$(dirname "$0")/../../.."
work=${TMPDIR:-/tmp}/umpire-trial/aarch64

# unpack ARCHITECTURE PACKAGE...: with their dependencies, by an apt that knows nothing of what is installed here.
unpack() {
    local state=$work/apt-$1 root=$work/$1 package
    local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::State=$state"
        -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$state/lists/partial" "$state/archives/partial" "$root"
    touch "$state/status"
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "${@:2}"
    for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
}

if [[ ! -e $work/ready ]]; then
    unpack "$(dpkg --print-architecture)" qemu-user-static
    unpack arm64 python3.11 libstdc++6
    python -m pip install --quiet --upgrade --target "$work/wheels" --only-binary :all: --python-version 3.11 \
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 . numpy==1.24.2
    touch "$work/ready"
fi

PYTHONPATH=$PWD:$work/wheels "$work/$(dpkg --print-architecture)/usr/bin/qemu-aarch64-static" -cpu cortex-a72 \
    -L "$work/arm64" "$work/arm64/usr/bin/python3.11" -s tests/systemd/trial/aarch64.py
