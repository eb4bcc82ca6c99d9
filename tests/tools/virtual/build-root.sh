#!/bin/sh
# Build the guest's root.img, kernel and initrds in $1, which holds the wheelhouse. Needs root.
# $2 is the packages that the installer will want, with commas between them.
set -eu

out=$1
wanted=$2
here=$(dirname "$(readlink -f "$0")")
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

system=systemd-sysv,udev,dbus,kmod,login,procps,e2fsprogs,busybox-static,cpio,zstd,overlayroot
builders=linux-headers-amd64,linux-source,dpkg-dev,make,gcc,libc6-dev,swig,python3-dev

# mmdebstrap's shell expands $1 in a hook.
# shellcheck disable=SC2016
mmdebstrap --variant=apt --architectures=amd64 \
    --include="$system,$builders,$wanted" \
    --dpkgopt=force-unsafe-io \
    --customize-hook="copy-in '$out/wheelhouse' /srv" \
    --customize-hook="upload '$here/guest/furnish.sh' /tmp/furnish.sh" \
    --customize-hook='chroot "$1" sh /tmp/furnish.sh' \
    trixie "$root"

cp -L "$root/vmlinuz" "$out/kernel"
cp -L "$root/initrd.img" "$out/debian-initrd"
mv "$root/boot/quick-initrd" "$out/quick-initrd"
mke2fs -q -F -t ext4 -E lazy_itable_init=0 -d "$root" "$out/root.img" 4G
chown -R --reference="$out" "$out"
