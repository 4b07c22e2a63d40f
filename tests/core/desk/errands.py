"""Workers whose jobs run when the test says."""


class Errands:
    """Stands in for `Workers`: a job runs in this process, when it is collected."""

    def __init__(self):
        self.jobs = {}

    @property
    def busy(self):
        return tuple(self.jobs)

    def start(self, purpose, call, then):
        self.jobs[purpose] = (call, then)

    def collect(self):
        if not self.jobs:
            return False
        call, then = self.jobs.pop(next(iter(self.jobs)))
        then(call())
        return True

    def run(self):
        while self.collect():
            pass

    def cancel(self, *purposes):
        for purpose in purposes:
            self.jobs.pop(purpose, None)

    def close(self):
        self.jobs.clear()
