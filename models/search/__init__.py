"""Looking courses up: by topic, subject name, instructor and timetable."""
