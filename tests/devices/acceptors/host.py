"""Stands in for the latch, and keeps what a link posts to it."""

from cabinet.frame.inputs import Money, Notice
from tests.processes import wait_for


class Host:
    def __init__(self, device=None):
        self.device, self.link = device, None
        self.money, self.notices = [], []

    def post(self, messages):
        {Money: self.money, Notice: self.notices}[type(messages)].append(messages)

    @property
    def coins(self):
        return [coin for money in self.money for coin in money.coins]

    @property
    def lost(self):
        return sum(money.lost_events for money in self.money)

    @property
    def faults(self):
        return sum(money.faults for money in self.money)

    def faults_page(self):
        latest = {notice.topic: notice.text for notice in list(self.notices)}
        return " | ".join(filter(None, latest.values()))

    def until(self, condition):
        wait_for(condition, 10, explain=self.faults_page)

    def until_read(self):
        self.until(lambda: self.money and self.money[-1].counter == self.device.counter)

    def after_polls(self, count):
        target = self.device.polls + count
        self.until(lambda: self.device.polls >= target)

    def insert(self, *channels):
        """Returns the channels whose coins were taken."""
        self.until(lambda: self.device.accepting)
        taken = [channel for channel in channels if self.device.insert(channel)]
        self.until_read()
        return taken
