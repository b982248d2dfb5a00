import asyncio
import os

from flask import Flask, request

app = Flask(__name__)


async def trimmed(text):
    await asyncio.sleep(0)
    return text.strip()


async def lines(text):
    for line in text.splitlines():
        yield line


async def launch(command):
    os.system(command)  # finds: command-injection


def launch_blocking(command):
    os.system(command)  # finds: command-injection


@app.route("/awaited")
async def awaited():
    text = request.args["text"]
    os.system(await trimmed(text))  # finds: command-injection
    os.system(await trimmed("true"))  # safe: command-injection
    async for line in lines(text):
        os.system(line)  # finds: command-injection
    results = await asyncio.gather(trimmed(text), trimmed("true"))
    os.system(results[0])  # finds: command-injection
    await asyncio.create_task(launch(text))
    await asyncio.to_thread(launch_blocking, text)
    return "ok"
