import gc
import os
from functools import partial
from unittest import mock

import pytest
import sqlalchemy

from adjudicator.store import database
from tests.support.commands import invoke
from tests.support.echo import MAILDIR_CONFIG, Rig
from tests.support.post_offices import PLAYERS, light_post_office
from tests.support.stage import Stage


@pytest.fixture(autouse=True, scope="session")
def sql_is_compiled_once():
    """SQLAlchemy caches compiled SQL by engine and dialect, and each test has a database of its own."""
    first = sqlalchemy.create_engine("sqlite://", poolclass=sqlalchemy.NullPool)
    first.connect().close()
    options = {"compiled_cache": {}}

    def create_engine(*arguments, **settings):
        engine = sqlalchemy.create_engine(*arguments, **settings, execution_options=options)
        engine.dialect = first.dialect
        return engine

    with mock.patch.object(database, "create_engine", create_engine):
        yield


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path)


@pytest.fixture
def rig(tmp_path):
    """An echo judge on Maildirs."""
    (tmp_path / "config.toml").write_text(MAILDIR_CONFIG)
    return Rig(tmp_path / "config.toml")


@pytest.fixture
def command(tmp_path):
    return partial(invoke, config=tmp_path / "config.toml")


@pytest.fixture(scope="session")
def shared_office():
    with light_post_office() as office:
        yield office


@pytest.fixture
def office(shared_office):
    """pymap and aiosmtpd, emptied."""
    with shared_office.imap() as client:
        for _, _, folder in client.list_folders():
            if folder != "INBOX":
                client.delete_folder(folder)
        client.select_folder("INBOX")
        client.delete_messages(client.search())
        client.expunge()
    for player in PLAYERS:
        shared_office.collect(player)
    shared_office.recipient_faults.clear()
    shared_office.data_faults.clear()
    shared_office.relay.mend()
    shared_office.plus_addressing, shared_office.delivers, shared_office.sent_folder = True, True, None
    return shared_office


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait for servers."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Otherwise the collector goes through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left to end on one alone."""
    items.sort(key=lambda item: item.path.parent.name != "whole_games")
