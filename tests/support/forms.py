"""The least that the schedule form needs: Garden Gin, tonight at eight."""

SCHEDULE = {
    "theme": "garden-gin",
    "day": "2027-01-08",
    "time": "20:00",
    "game_target": 100,
    "house": 0,
    "turn_seconds": 45,
    "boot_minutes": 10,
    "boot_limit": 3,
    "report_seconds": 60,
    "warn_before_dq": "on",
}
