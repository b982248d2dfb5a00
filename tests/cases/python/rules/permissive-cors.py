from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from flask import Flask, make_response, request
from flask_cors import CORS

app = Flask(__name__)
CORS(app, origins="*", supports_credentials=True)  # finds: permissive-cors
CORS(app, origins=["https://shop.example.com"], supports_credentials=True)  # safe: permissive-cors
api = FastAPI()
api.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)  # finds: permissive-cors
api.add_middleware(CORSMiddleware, allow_origins=["https://shop.example.com"], allow_credentials=True)  # safe: permissive-cors


@app.route("/balance")
def balance():
    response = make_response("ok")
    origin = request.headers["Origin"]
    response.headers["Access-Control-Allow-Credentials"] = "true"
    response.headers["Access-Control-Allow-Origin"] = origin  # finds: permissive-cors
    if origin in ("https://shop.example.com", "https://help.example.com"):
        response.headers["Access-Control-Allow-Origin"] = origin  # safe: permissive-cors
    return response
