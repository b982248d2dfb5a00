from fastapi import Depends, FastAPI
from pydantic import BaseModel
from sqlalchemy import Column, String
from sqlalchemy.orm import DeclarativeBase, Session

app = FastAPI()


class Base(DeclarativeBase):
    pass


class Reader(Base):
    name = Column(String)
    hashed_password = Column(String)


class Card(BaseModel):
    name: str


def open_database():
    yield Session()


@app.get("/readers")
def readers(db: Session = Depends(open_database)):
    return db.query(Reader).all()  # finds: secret-in-response


@app.get("/cards", response_model=list[Card])
def cards(db: Session = Depends(open_database)):
    return db.query(Reader).all()  # safe: secret-in-response


@app.get("/names")
def names(db: Session = Depends(open_database)):
    return [reader.name for reader in db.query(Reader).all()]  # safe: secret-in-response
