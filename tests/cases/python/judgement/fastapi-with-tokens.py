import os

import jwt
from fastapi import Depends, FastAPI, Header, HTTPException
from pydantic import BaseModel
from sqlalchemy import Column, Integer, String
from sqlalchemy.orm import DeclarativeBase, Session

app = FastAPI()


class Base(DeclarativeBase):
    pass


class Diary(Base):
    id = Column(Integer, primary_key=True)
    user_id = Column(Integer)


class Signup(BaseModel):
    name: str
    password: str


def open_database():
    yield Session()


def caller(authorization: str = Header()):
    try:
        return jwt.decode(authorization, os.environ["KEY"], algorithms=["HS256"])
    except jwt.PyJWTError:
        raise HTTPException(401)


@app.delete("/diaries/{diary_id}")
def burn(diary_id: int, db: Session = Depends(open_database), claims=Depends(caller)):
    db.query(Diary).filter(Diary.id == diary_id).delete()  # finds: idor


@app.delete("/my-diaries/{diary_id}")
def burn_own(diary_id: int, db: Session = Depends(open_database), claims=Depends(caller)):
    db.query(Diary).filter(Diary.id == diary_id, Diary.user_id == claims["sub"]).delete()  # safe: idor


@app.delete("/old-diaries/{diary_id}")
def burn_old(diary_id: int, db: Session = Depends(open_database), claims=Depends(caller)):
    db.query(Diary).filter(Diary.id == diary_id).filter(Diary.user_id == claims["sub"]).delete()  # safe: idor


@app.delete("/recent-diaries/{diary_id}")
def burn_recent(diary_id: int, db: Session = Depends(open_database), claims=Depends(caller)):
    query = db.query(Diary).filter(Diary.id == diary_id)  # safe: idor
    query.filter(Diary.user_id == claims["sub"]).delete()


@app.get("/admin/diaries")
def every_diary(db: Session = Depends(open_database), claims=Depends(caller)):  # finds: missing-auth-check
    return db.query(Diary).all()


@app.get("/admin/count")
def count(db: Session = Depends(open_database), claims=Depends(caller)):  # safe: missing-auth-check
    if claims["role"] != "admin":
        raise HTTPException(403)
    return db.query(Diary).count()
