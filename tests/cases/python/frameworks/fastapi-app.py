import os
import uuid
from enum import Enum
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Header, Query, Request, UploadFile
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

app = FastAPI()
router = APIRouter(prefix="/jobs")


class Colour(str, Enum):
    red = "red"
    blue = "blue"


class Job(BaseModel):
    name: str
    copies: int


def chosen_queue(queue: str):
    return queue


def default_queue():
    return "office"


@app.get("/items/{name}")
async def typed(name: str, count: int, colour: Colour, side: Literal["front", "back"], job: uuid.UUID, note: str | None = None):
    os.system(f"echo {name}")  # finds: command-injection
    os.system(f"echo {note}")  # finds: command-injection
    os.system(f"echo {count}")  # safe: command-injection
    os.system(f"echo {colour.value}")  # safe: command-injection
    os.system(f"echo {side}")  # safe: command-injection
    os.system(f"echo {job}")  # safe: command-injection
    return "ok"


@app.get("/annotated")
def annotated(agent: Annotated[str, Header()], page: Annotated[int, Query(ge=1)]):
    os.system(f"echo {agent}")  # finds: command-injection
    os.system(f"echo {page}")  # safe: command-injection
    return "ok"


@router.post("/")
def submit(job: Job, chosen=Depends(chosen_queue), default: str = Depends(default_queue)):
    os.system(f"lp {job.name}")  # finds: command-injection
    os.system(f"lp -n {job.copies}")  # safe: command-injection
    os.system(f"lp -d {chosen}")  # finds: command-injection
    os.system(f"lp -d {default}")  # safe: command-injection
    return "ok"


@app.post("/raw")
async def raw(request: Request, file: UploadFile):
    os.system((await request.json())["tool"])  # finds: command-injection
    open("/srv/files/" + file.filename, "wb")  # finds: path-traversal
    return "ok"


@app.get("/text")
def text(name: str):
    return f"<p>{name}</p>"  # safe: xss


@app.get("/page", response_class=HTMLResponse)
def page(name: str):
    return f"<p>{name}</p>"  # finds: xss


@app.get("/onward")
def onward(target: str):
    return RedirectResponse(target)  # finds: open-redirect


app.include_router(router)
