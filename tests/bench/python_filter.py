"""The filter and projection as one would script it: json and sqlite3, and no checks."""

import json
import sqlite3
import sys

QUERY = "SELECT :id, :customer, :qty * :cents WHERE :status = 'paid'"
META = {"uuid": "DocUUIDPlaceholder-329Bb50aa48EAa9ef"}


def main() -> None:
    cursor = sqlite3.connect(":memory:").cursor()
    encode = json.JSONEncoder(separators=(",", ":")).encode
    write = sys.stdout.write
    with open(sys.argv[1], encoding="utf-8") as lines:
        for line in lines:
            for key, customer, total in cursor.execute(QUERY, json.loads(line)):
                write(encode({"_meta": META, "customer": customer, "id": key, "total": total}) + "\n")


if __name__ == "__main__":
    main()
