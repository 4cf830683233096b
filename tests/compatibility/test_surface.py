from tests.compatibility.surface import RELEASED, surface


def test_all_that_was_released_is_still_there():
    assert set(RELEASED.read_text().splitlines()) - surface() == set()


def test_nothing_becomes_public_by_accident():
    assert surface() - set(RELEASED.read_text().splitlines()) == set()
