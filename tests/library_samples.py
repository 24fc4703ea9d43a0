"""Invented papers for the tests of the library."""

import sqlite3
from contextlib import closing

POSE = {
    "id": "pose",
    "title": "Human Pose Estimation for Rowers",
    "abstract": "We estimate the body joints of a rower and recover 3D human pose from keypoints.",
    "year": 2026,
}
DEPTH = {
    "id": "depth",
    "title": "Monocular Depth Estimation in Tunnels",
    "abstract": "We predict a dense depth map from a single image, supervised by stereo disparity.",
    "year": 2026,
}


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())
