from contextlib import closing

import pytest

from companion.phone.link import Link
from companion.phone.network import Listen
from companion.video.phone import Inbox


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def link(inbox):
    with closing(Link(Listen("127.0.0.1", 0), inbox)) as link:
        yield link
