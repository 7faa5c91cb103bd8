"""The product's settings, kept away from any real club that the environment names."""

import atexit
import os
import shutil
import tempfile

os.environ["UPCARD_DATA"] = tempfile.mkdtemp(prefix="upcard-tests-")
atexit.register(shutil.rmtree, os.environ["UPCARD_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("UPCARD_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["EMAIL_URL"] = os.environ["UPCARD_URL"] = ""
os.environ["UPCARD_BACKUPS"] = "0"

from tournaments.project.settings import *  # noqa: E402, F403
from tournaments.project.settings import DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
