#!/bin/sh
# Install Debian. The essential packages are unpacked already, so that dpkg can run at all.
set -eu

install -m 644 /mnt/left-out /etc/dpkg/dpkg.cfg.d/cabinet
mkdir -p /var/lib/dpkg
touch /var/lib/dpkg/status
cd /mnt/debs
# A build that is cut short is thrown away, so nothing needs syncing.
export DPKG_FORCE=unsafe-io,security-mac,downgrade
for first in base-passwd base-files mawk; do
    dpkg --install --force-depends "$first"_*.deb
done
xargs dpkg --install --force-depends <first
# Those packages' unwanted files came with the unpacking.
find /usr/share/doc ! -type d ! -name copyright ! -xtype d -delete
find /usr/share/info /usr/share/locale /usr/share/man -mindepth 2 ! -type d -delete

# The kernel comes last, or its initrd would be made several times over.
grep -v -e ^linux-image -e ^raspi-firmware /mnt/wanted | xargs sh /mnt/apt-install.sh
# The kernel's package insists on an initrd. The card gets another, so this one has no drivers.
printf 'MODULES=list\nRESUME=none\nCOMPRESS=gzip\nCOMPRESSLEVEL=1\n' \
    >/etc/initramfs-tools/conf.d/cabinet
xargs sh /mnt/apt-install.sh </mnt/wanted
test -z "$(dpkg --audit)"
