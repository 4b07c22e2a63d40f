from .lobby import Lobby as Lobby
from .lobby import Result as Result
from .session import Session as Session
from .workers import Job as Job
from .workers import Workers as Workers
