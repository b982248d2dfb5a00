from fastapi import FastAPI, Header, HTTPException

app = FastAPI()


@app.get("/reports")
def reports(x_role: str = Header(None)):
    if x_role != "admin":  # finds: client-side-trust
        raise HTTPException(403)


@app.get("/vacancies")
def vacancies(role: str):
    if role == "admin":  # safe: client-side-trust
        raise HTTPException(404)
