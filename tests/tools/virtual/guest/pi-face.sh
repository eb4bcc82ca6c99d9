#!/bin/sh
# At each boot, give the guest what the game looks for on a Pi 4.
set -eu

# QEMU's own Pi has the pins, and lacks only a driver for its picture.
if grep -q virtual.board=pi /proc/cmdline; then
    exec modprobe simpledrm
fi

modprobe -a configfs gpio-sim
mountpoint -q /sys/kernel/config || mount -t configfs configfs /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/header
mkdir -p $chip/bank0
echo 54 >$chip/bank0/num_lines
printf pinctrl-bcm2711 >$chip/bank0/label
echo 1 >$chip/live

{
    cat /proc/cpuinfo
    printf 'Revision\t: c03114\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n'
} >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo

if grep -q virtual.tv=off /proc/cmdline; then
    modprobe virtio_gpu
    echo off >/sys/class/drm/card0-Virtual-1/status
fi
