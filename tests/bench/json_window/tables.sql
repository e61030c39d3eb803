CREATE TABLE held (parcel TEXT NOT NULL PRIMARY KEY, depot TEXT NOT NULL, kilos REAL NOT NULL);
CREATE INDEX held_by_depot ON held (depot);
