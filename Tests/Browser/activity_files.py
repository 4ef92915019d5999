"""Small files for the tests of importing and fetching."""


def tcx(day: int) -> bytes:
    """A minute at 200 W, from noon on a day of January 2024."""
    points = "".join(
        f"<Trackpoint><Time>2024-01-{day:02}T12:00:{second:02}Z</Time><TPX><Watts>200</Watts></TPX></Trackpoint>"
        for second in range(60)
    )
    activity = f'<Activity Sport="Biking"><Lap><Track>{points}</Track></Lap></Activity>'
    return f"<TrainingCenterDatabase><Activities>{activity}</Activities></TrainingCenterDatabase>".encode()
