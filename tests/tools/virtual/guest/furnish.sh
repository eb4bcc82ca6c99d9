#!/bin/sh
# Runs once inside the new root, while it still has a network.
set -eu
export DEBIAN_FRONTEND=noninteractive PATH=/usr/sbin:/usr/bin
unset PIP_CERT PIP_FIND_LINKS
cd "$(mktemp -d)"

# Only Debian's initrd has overlayroot. With few modules it is bearable under emulation.
printf 'MODULES=list\nRESUME=none\n' >/etc/initramfs-tools/conf.d/virtual
printf 'virtio_pci\nvirtio_blk\ncrc32c_generic\next4\n' >>/etc/initramfs-tools/modules
apt-get install -y linux-image-amd64
kernel=$(ls /usr/lib/modules)

# Debian's kernel lacks gpio-sim, and the simulated interrupts that it needs.
mkdir modules
tar -xf /usr/src/linux-source-*.tar.xz -C modules --wildcards --transform='s,.*/,,' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/*.h' '*/kernel/irq/irq_sim.c'
# A module may not call irq_to_desc.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' modules/irq_sim.c
echo 'MODULE_LICENSE("GPL");' >>modules/irq_sim.c
echo 'obj-m := gpio-sim.o irq_sim.o' >modules/Kbuild
make -C "/usr/lib/modules/$kernel/build" M="$PWD/modules" modules
install -D -t "/usr/lib/modules/$kernel/extra" modules/*.ko
depmod "$kernel"

# The initrd for every other boot only mounts the root.
mkdir -p quick/bin quick/dev quick/root
cp /usr/bin/busybox quick/bin/
{
    echo '#!/bin/busybox sh'
    modprobe -S "$kernel" --show-depends -a virtio_pci virtio_blk crc32c_generic ext4 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r module; do
            name=$(basename "$module" .xz)
            xz -dc "$module" >"quick/$name"
            echo "busybox insmod /$name"
        done
    echo 'busybox mount -t devtmpfs dev /dev'
    echo 'busybox mount -t ext4 /dev/vda /root'
    echo 'exec busybox switch_root /root /sbin/init'
} >quick/init
chmod +x quick/init
(cd quick && find . | cpio -o -H newc) >/boot/quick-initrd

# Compiling lgpio takes minutes under emulation, so the wheelhouse gets it ready built.
python3 -m venv --system-site-packages builder
PYPI=1 builder/bin/pip wheel --no-index --no-build-isolation -w /srv/wheelhouse \
    /srv/wheelhouse/lgpio-*.tar.gz
printf '[global]\nno-index = true\nfind-links = /srv/wheelhouse\n' >/etc/pip.conf

# pygame is left for the installer to fetch, from an archive on the guest's own disk.
mkdir /srv/debs
(cd /srv/debs && apt-get download python3-pygame && dpkg-scanpackages . >Packages)
dpkg --purge python3-pygame
apt-get purge -y 'linux-source*' 'linux-headers*'
echo 'Acquire::Languages "none";' >/etc/apt/apt.conf.d/virtual
echo 'deb [trusted=yes] file:/srv/debs ./' >/etc/apt/sources.list

echo virtual-cabinet >/etc/hostname
: >/etc/resolv.conf
systemd-machine-id-setup
mkdir /boot/firmware /checkout
cat >/etc/fstab <<EOF
/dev/vda / ext4 defaults,noatime 0 0
/dev/vdb /boot/firmware vfat defaults 0 0
/dev/vdc /checkout ext4 ro 0 0
EOF

# Raspberry Pi OS keeps its journal in memory, which the installer has to override.
mkdir -p /usr/lib/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile\n' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf

cat >/etc/systemd/system/pi-face.service <<EOF
[Unit]
Before=cabinet.service agent.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=sh /checkout/tests/tools/virtual/guest/pi-face.sh
[Install]
WantedBy=multi-user.target
EOF
cat >/etc/systemd/system/agent.service <<EOF
[Service]
ExecStart=python3 -IS /checkout/tests/tools/virtual/guest/agent.py
Restart=always
[Install]
WantedBy=multi-user.target
EOF
systemctl enable pi-face.service agent.service
# Housekeeping that would only slow each boot.
systemctl mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer \
    e2scrub_reap.service fstrim.timer ldconfig.service systemd-hwdb-update.service \
    dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount \
    sys-fs-fuse-connections.mount modprobe@fuse.service modprobe@efi_pstore.service \
    systemd-binfmt.service proc-sys-fs-binfmt_misc.automount
printf 'blacklist %s\n' ppdev parport_pc pcspkr lpc_ich i2c_i801 vmw_vsock_vmci_transport \
    >/etc/modprobe.d/virtual.conf
