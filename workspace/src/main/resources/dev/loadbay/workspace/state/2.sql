-- Every address of one database has the same id. DatabaseIdMigration fills it in.
ALTER TABLE imports ADD COLUMN database_id TEXT NOT NULL DEFAULT '';
ALTER TABLE placements ADD COLUMN database_id TEXT NOT NULL DEFAULT '';
CREATE INDEX placements_of_table ON placements (database_id, table_name);
