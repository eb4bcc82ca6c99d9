"""The logic of systemd/build-image. It needs only the standard library, and Debian's tools."""

from installer import CHECKOUT

RECIPE = CHECKOUT / "systemd/image"
BUILD = CHECKOUT / "build/image"
