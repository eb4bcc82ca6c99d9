#!/bin/sh
# Runs in the arm64 root that has a compiler. The source is what fetch-kernel-source.sh left.
set -eu

tar -xf /mnt/source/tools.tar -C /
cd /mnt/source/drivers
# A module may not call irq_to_desc.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
echo 'MODULE_LICENSE("GPL");' >>irq_sim.c
printf 'obj-m := gpio-sim.o irq_sim.o simpledrm.o\nccflags-y := -g0\n' >Kbuild
make -j "$(nproc)" -C /usr/src/linux-headers-*-arm64 M="$PWD" CONFIG_DEBUG_INFO_BTF_MODULES= modules
cp ./*.ko /mnt/out/
