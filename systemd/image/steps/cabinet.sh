#!/bin/sh
# Run the installer, and close the system up. It leaves in /mnt/out:
#   boot/   the boot partition's files
#   disk    the signature that the card must have
#   owner   the game's user and group, by number
set -eu

disk=$(od -An -N4 -tx4 /dev/urandom | tr -d ' ')
echo "console=tty0 root=PARTUUID=$disk-02 ro" >/boot/firmware/cmdline.txt
python3 -B /mnt/checkout/systemd/install

cp -r --no-preserve=mode /mnt/etc/. /etc/
sed -i "s/@DISK@/$disk/" /etc/fstab
ln -sf /usr/share/zoneinfo/Etc/UTC /etc/localtime
install -d -o cabinet -g cabinet /var/lib/cabinet
# systemd-logind, which answers the power button, cannot make this on a read-only root.
mkdir -p /var/lib/systemd/linger

usermod --password '!*' root
xargs systemctl --quiet mask </mnt/not-started
# These two read /etc/fstab and the kernel's command line. The others find nothing on this card.
mkdir -p /etc/systemd/system-generators
for generator in /usr/lib/systemd/system-generators/*; do
    case $generator in
    *-fstab-* | *-debug-*) ;;
    *) ln -s /dev/null "/etc/systemd/system-generators/${generator##*/}" ;;
    esac
done

# pygame loads these if they are there, which takes longer than loading itself. The game uses none.
cd /usr/lib/python3/dist-packages
rm -r numpy numpy-* pkg_resources distutils-precedence.pth

# Nothing that two cards would then share.
: >/etc/machine-id
ln -sf /etc/machine-id /var/lib/dbus/machine-id
rm -f /var/lib/systemd/random-seed /var/lib/systemd/credential.secret
find /var/log -type f -delete

rm /boot/firmware/*.before-cabinet
mkdir /mnt/out/boot
mv /boot/firmware/* /mnt/out/boot/
# The firmware boots the copies.
rm /boot/vmlinuz-* /boot/initrd.img-* /vmlinuz* /initrd.img*
echo "$disk" >/mnt/out/disk
echo "$(id -u cabinet):$(id -g cabinet)" >/mnt/out/owner
