-- Keyed by depot first, so that one depot's parcels lie together.
CREATE TABLE recent (
  depot  TEXT NOT NULL,
  parcel TEXT NOT NULL,
  kilos  INTEGER NOT NULL,
  PRIMARY KEY (depot, parcel)
) WITHOUT ROWID;
