"""A page that opens others, and has the screen back when they are done."""

from collections.abc import Sequence

from cabinet.frame.gestures import Frame
from cabinet.frame.outputs import Output
from cabinet.graphics.scene import Scene
from cabinet.service.widgets.page import Page


class ParentPage(Page):
    cursor: int = 0

    def __init__(self) -> None:
        self.opened: Page | None = None
        self._behind: list[Page] = []

    @property
    def wants_timing(self) -> bool:
        return self.opened is not None and self.opened.wants_timing

    @property
    def is_rewiring(self) -> bool:
        return self.opened is not None and self.opened.is_rewiring

    @property
    def wants_typing(self) -> bool:
        return self.opened is not None and self.opened.wants_typing

    def update(self, frame: Frame) -> None:
        if self.opened:
            self.opened.update(frame)
            self._follow(self.opened)
        else:
            for push in frame.pushes:
                if not (self.done or self.opened):
                    self.push(push)
        if self.opened:
            self.opened.by_paddle = self.by_paddle

    def draw(self, scene: Scene) -> None:
        if self.opened:
            self.opened.draw(scene)
        else:
            self.draw_own(scene)

    def draw_own(self, scene: Scene) -> None:
        raise NotImplementedError

    def on_closed(self, page: Page) -> None:
        """Hears that one of the pages under it is done."""

    def outputs_on(self) -> set[Output]:
        return self.opened.outputs_on() if self.opened else set()

    def takes_as_test(self, coins: Sequence[int]) -> bool:
        return self.opened is not None and self.opened.takes_as_test(coins)

    def _follow(self, page: Page) -> None:
        if page.opens:
            self._behind.append(page)
            self.opened, page.opens = page.opens, None
        elif page.done:
            self.opened = page.next
            if self._behind and not self.opened:
                self.opened = self._behind.pop()
                self.opened.come_back()
            self.on_closed(page)
