from tests.compatibility.surface import RELEASED, surface


def test_all_that_a_released_manual_showed_is_still_there():
    assert set(RELEASED.read_text().splitlines()) - surface() == set()
