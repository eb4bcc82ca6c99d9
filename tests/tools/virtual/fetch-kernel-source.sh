#!/bin/sh
# Runs under fakeroot in an empty folder. $1 is the release of the image's kernel. It leaves
# tools.tar, with the headers and make, and the source of the drivers that the tests need.
set -eu

mmdebstrap --mode=chrootless --variant=extract --architectures=arm64 \
    --aptopt='APT::Sandbox::User "root"' --include="linux-headers-$1,linux-source,make" \
    trixie root ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
(cd root && tar -cf ../tools.tar usr/bin/make usr/src/linux-[hk]* usr/lib/linux-kbuild-*)
mkdir drivers
tar -xf root/usr/src/linux-source-*.tar.xz -C drivers --wildcards --transform='s,.*/,,' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/*.h' '*/kernel/irq/irq_sim.c' \
    '*/drivers/gpu/drm/tiny/simpledrm.c'
rm -rf root
