"""What ends a link's thread, and what only has its port opened again."""

import errno
import termios

import pytest
from serial import SerialException

from cabinet.devices.serial.link import SerialLink
from tests.devices.acceptors.host import Host
from tests.serial_devices import PtyDevice


@pytest.fixture
def failing_with(tmp_path, stack):
    def start(error):
        class Failing(SerialLink):
            name, tries = "device", 0

            def _talk(self, port):
                self.tries += 1
                raise error

        host = Host(stack.enter_context(PtyDevice(tmp_path / "port")))
        host.link = Failing(str(host.device.path), host)
        host.link.start()
        stack.callback(host.link.close)
        return host

    return start


@pytest.mark.parametrize(
    "error", [SerialException("gone"), OSError(errno.EIO, ""), termios.error(errno.EIO, "")]
)
def test_a_port_that_fails_is_opened_again(failing_with, error):
    host = failing_with(error)
    host.until(lambda: host.link.tries == 2)
    assert "is not connected" in host.faults_page()


def test_a_bug_ends_the_thread(failing_with, monkeypatch):
    uncaught, bug = [], ValueError("a bug")
    monkeypatch.setattr("threading.excepthook", uncaught.append)
    host = failing_with(bug)
    host.until(lambda: uncaught or host.notices)
    assert ([each.exc_value for each in uncaught], host.notices) == ([bug], [])
