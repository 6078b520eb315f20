-- Every address of one database has the same id. DatabaseIdMigration fills it in.
ALTER TABLE imports ADD COLUMN database_id TEXT NOT NULL DEFAULT '';
ALTER TABLE placements ADD COLUMN database_id TEXT NOT NULL DEFAULT '';
CREATE INDEX placements_of_table ON placements (database_id, table_name);

-- A retry now marks its rows before it commits. One that was cut off is settled from the ledger, which may take the marks back.
UPDATE rejects SET resolved_by = retry.id FROM imports retry
    WHERE retry.retry_of = rejects.import_id AND retry.status = 'running' AND NOT retry.loaded
    AND rejects.resolved_by = '' AND NOT rejects.loaded
    AND rejects.line NOT IN (SELECT line FROM rejects failed WHERE failed.import_id = retry.id);
