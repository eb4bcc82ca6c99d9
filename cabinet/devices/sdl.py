"""The few SDL calls that pygame does not offer, made on the copy of SDL that it loaded."""

import contextlib
import ctypes
import os
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import pygame

_WINDOWED, _EXCLUSIVE_FULLSCREEN, _DESKTOP_FULLSCREEN = 0, 1, 0x1001


class _DisplayMode(ctypes.Structure):
    _fields_ = (
        ("format", ctypes.c_uint32),
        ("w", ctypes.c_int),
        ("h", ctypes.c_int),
        ("refresh_rate", ctypes.c_int),
        ("driverdata", ctypes.c_void_p),
    )


class VideoMode(NamedTuple):
    width: int
    height: int
    hertz: int  # 0 where it is not known


@cache
def library() -> Any:
    """Returns SDL, or None where it cannot be reached this way, as on Windows."""
    sdl = ctypes.CDLL(pygame.base.__file__)
    if not hasattr(sdl, "SDL_GetVideoDriver"):
        return None
    sdl.SDL_GetVideoDriver.restype = ctypes.c_char_p
    sdl.SDL_GetWindowFromID.restype = sdl.SDL_GetRenderer.restype = ctypes.c_void_p
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    return sdl


@contextlib.contextmanager
def variable(name: str, value: str | None) -> Iterator[None]:
    """Sets one of SDL's environment variables for a moment. None leaves it as it is."""
    before = os.environ.get(name)
    os.environ.update({name: value} if value else {})
    try:
        yield
    finally:
        os.environ.pop(name, None)
        os.environ.update({} if before is None else {name: before})


def video_drivers() -> list[str]:
    sdl = library()
    count = sdl.SDL_GetNumVideoDrivers() if sdl else 0
    return [sdl.SDL_GetVideoDriver(index).decode().lower() for index in range(count)]


def desktop_mode() -> VideoMode:
    mode, sdl = _DisplayMode(), library()
    if sdl:
        sdl.SDL_GetDesktopDisplayMode(0, ctypes.byref(mode))
    return VideoMode(*pygame.display.get_desktop_sizes()[0], mode.refresh_rate)


def modes() -> list[VideoMode]:
    found, mode, sdl = [], _DisplayMode(), library()
    for index in range(sdl.SDL_GetNumDisplayModes(0) if sdl else 0):
        sdl.SDL_GetDisplayMode(0, index, ctypes.byref(mode))
        found.append(VideoMode(mode.w, mode.h, mode.refresh_rate))
    return found


def switch_mode(mode: VideoMode) -> None:
    """Switches the screen's mode, with its refresh rate, which pygame cannot ask for."""
    if sdl := library():
        sdl.SDL_SetWindowDisplayMode(_window(), ctypes.byref(_DisplayMode(0, *mode, None)))
        sdl.SDL_SetWindowFullscreen(_window(), _EXCLUSIVE_FULLSCREEN)


def resize_window(size: tuple[int, int]) -> None:
    if sdl := library():
        sdl.SDL_SetWindowSize(_window(), *size)


def cover_screen(size: tuple[int, int]) -> None:
    """Sizes the window to the screen. X leaves that to a window manager, and there may be none."""
    if sdl := library():
        sdl.SDL_SetWindowFullscreen(_window(), _WINDOWED)
        sdl.SDL_SetWindowSize(_window(), *size)
        sdl.SDL_SetWindowPosition(_window(), 0, 0)
        sdl.SDL_SetWindowFullscreen(_window(), _DESKTOP_FULLSCREEN)


def set_scaling(*, by_whole_numbers: bool, keeps_shape: bool) -> None:
    """Sets how the picture is scaled, which pygame does not let a caller choose."""
    if sdl := library():
        renderer = ctypes.c_void_p(sdl.SDL_GetRenderer(_window()))
        sdl.SDL_RenderSetIntegerScale(renderer, by_whole_numbers)
        if not keeps_shape:
            sdl.SDL_RenderSetLogicalSize(renderer, 0, 0)


def allow_any_size() -> None:
    """Lets the window be smaller than its surface, which pygame forbids."""
    if sdl := library():
        sdl.SDL_SetWindowMinimumSize(_window(), 1, 1)


def hold_pointer(is_held: bool) -> None:
    """Hides and holds the mouse's pointer, so that no edge of the screen stops it, or frees it."""
    if sdl := library():
        sdl.SDL_SetRelativeMouseMode(is_held)  # does nothing if it is so already


def joystick_path(instance: int) -> str:
    """Returns a joystick's device, such as /dev/input/event3, or "" if there is none."""
    sdl = library()
    if not hasattr(sdl, "SDL_JoystickPath"):
        return ""
    sdl.SDL_JoystickPath.restype = ctypes.c_char_p
    return os.fsdecode(sdl.SDL_JoystickPath(_joystick(instance)) or b"")


def first_position(instance: int, axis: int) -> float:
    """Returns where an axis was when its device was opened, from -1 to 1."""
    value = ctypes.c_int16()
    if sdl := library():
        sdl.SDL_JoystickGetAxisInitialState(_joystick(instance), axis, ctypes.byref(value))
    return value.value / 32768


def _joystick(instance: int) -> ctypes.c_void_p:
    return ctypes.c_void_p(library().SDL_JoystickFromInstanceID(instance))


def _window() -> ctypes.c_void_p:
    # pygame's Window wrapper would give the id, but leaves SDL a dangling pointer to itself.
    return ctypes.c_void_p(next(filter(None, map(library().SDL_GetWindowFromID, range(64))), None))
