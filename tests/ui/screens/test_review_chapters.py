from tests.support.screen import opened


async def test_going_between_the_fights_of_an_evening():
    async with opened("heron-bridge") as screen:
        await screen.type(":fight Crypt force\n")
        await screen.press("ctrl+r")
        assert "Fight 2 of 2" in screen["status"]
        assert "┳" in screen["prompt"]
        await screen.type("<s")
        assert "Fight 1 of 2 · Round 1" in screen["status"]
        assert "unfinished" in screen["notice"]
