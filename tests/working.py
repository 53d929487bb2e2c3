"""The worker's work, done in the test's own thread and transaction."""

from pencilsite.jobs import JOBS


def work(*names):
    """Until nothing is due, for the jobs whose names contain one of these."""
    jobs = [job for job in JOBS if any(name in job.name for name in names)]
    while claimed := [(job, row) for job in jobs for row in job.claim(1)]:
        for job, row in claimed:
            job.run(row)
