"""Prints, as JSON, the outcome and seconds of decoding each file that key_messages.py wrote.

The arguments are the generated package's folder and the messages' folder.
"""

import json
import sys
import time
from pathlib import Path

from support import by_name, load

contract = load(Path(sys.argv[1]).resolve())
results = {}
for path in Path(sys.argv[2]).iterdir():
    payload = by_name(contract.payloads)[path.name.split(".")[1]]
    message = path.read_bytes()
    start = time.process_time()
    try:
        payload.decode(message)
        outcome = "value"
    except contract.DecodeError as error:
        outcome = error.kind
    results[path.name] = [outcome, time.process_time() - start]
print(json.dumps(results))
