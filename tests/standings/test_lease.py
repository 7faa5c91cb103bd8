from datetime import timedelta

import pytest

from tournaments.standings.upkeep.lease import Lease, LeaseNotHeld


def test_a_killed_keepers_lease_does_not_last_longer_when_the_clock_is_set_back(time):
    Lease().__enter__()
    with pytest.raises(LeaseNotHeld), Lease():
        pass
    time.time -= timedelta(hours=1)
    with Lease() as lease:
        lease.renew()
