"""The SQLite file and its troubles: locks, full disks, networks, damage and newer releases."""
