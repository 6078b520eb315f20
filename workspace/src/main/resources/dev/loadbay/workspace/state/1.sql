-- SERIAL_KEY stands for a primary key that counts up. A semicolon at the end of a line ends a statement.

CREATE TABLE imports (
    serial SERIAL_KEY,
    id TEXT NOT NULL UNIQUE,
    connection TEXT NOT NULL,
    table_name TEXT,
    status TEXT NOT NULL,
    process TEXT NOT NULL,
    alive_at BIGINT NOT NULL,
    loaded BOOLEAN NOT NULL,
    retry_of TEXT,
    account TEXT NOT NULL,
    file TEXT NOT NULL,
    entry TEXT NOT NULL);
CREATE INDEX imports_of_file ON imports (file);
CREATE INDEX imports_of_table ON imports (lower(table_name));
CREATE INDEX imports_running ON imports (status) WHERE status = 'running';
CREATE INDEX imports_by_origin ON imports (retry_of) WHERE retry_of IS NOT NULL;

CREATE TABLE rejects (
    serial SERIAL_KEY,
    import_id TEXT NOT NULL,
    line BIGINT NOT NULL,
    last_line BIGINT NOT NULL,
    place TEXT NOT NULL,
    column_name TEXT,
    column_index INTEGER NOT NULL,
    value TEXT,
    reason TEXT NOT NULL,
    loaded BOOLEAN NOT NULL,
    row_text TEXT NOT NULL,
    cells TEXT NOT NULL,
    kinds TEXT NOT NULL,
    fixed BOOLEAN NOT NULL DEFAULT FALSE,
    resolved_by TEXT NOT NULL DEFAULT '');
CREATE INDEX rejects_in_order ON rejects (import_id, resolved_by, line, column_index, serial);
CREATE TABLE rejected_files (import_id TEXT PRIMARY KEY, entry TEXT NOT NULL);

CREATE TABLE connections (name TEXT PRIMARY KEY, entry TEXT NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE uploads (
    id TEXT PRIMARY KEY,
    account TEXT NOT NULL,
    name TEXT NOT NULL,
    size BIGINT NOT NULL,
    touched_at BIGINT NOT NULL,
    link_key TEXT,
    -- The rest is for an upload in a bucket. "kept" stays NULL until an import keeps its bytes or a removal gives them up.
    object_key TEXT,
    multipart TEXT,
    whole BOOLEAN NOT NULL DEFAULT FALSE,
    kept BOOLEAN);
CREATE TABLE upload_parts (
    upload_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    size BIGINT NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (upload_id, number));
CREATE TABLE drafts (
    serial SERIAL_KEY,
    id TEXT NOT NULL UNIQUE,
    account TEXT NOT NULL,
    upload_id TEXT NOT NULL,
    touched_at BIGINT NOT NULL,
    entry TEXT NOT NULL);

-- A durable job has its work written down, and a lane in which it waits for those before it.
CREATE TABLE jobs (
    serial SERIAL_KEY,
    id TEXT NOT NULL UNIQUE,
    account TEXT NOT NULL,
    uploads TEXT NOT NULL,
    lane TEXT,
    work TEXT,
    starts INTEGER NOT NULL,
    cancelled BOOLEAN NOT NULL,
    ended BOOLEAN NOT NULL,
    alive_at BIGINT NOT NULL,
    state TEXT NOT NULL);
CREATE INDEX jobs_open ON jobs (lane, serial) WHERE NOT ended;
-- What the first server to use a shared state has laid down for the others.
CREATE TABLE agreements (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A flow's name and a source's alias are in lower case here.
CREATE TABLE flows (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, folder TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE flow_runs (import_id TEXT PRIMARY KEY, flow TEXT NOT NULL, entry TEXT NOT NULL);
CREATE INDEX runs_of_flow ON flow_runs (flow);
CREATE TABLE flow_arrivals (
    flow TEXT NOT NULL,
    alias TEXT NOT NULL,
    id TEXT NOT NULL UNIQUE,
    entry TEXT NOT NULL,
    PRIMARY KEY (flow, alias));

CREATE TABLE accounts (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    admin BOOLEAN NOT NULL,
    disabled BOOLEAN NOT NULL,
    password_hash TEXT,
    oidc_subject TEXT UNIQUE);
CREATE TABLE account_groups (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE memberships (group_id TEXT NOT NULL, account TEXT NOT NULL, PRIMARY KEY (account, group_id));
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    account TEXT NOT NULL,
    label TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT);
CREATE TABLE sign_in_attempts (source TEXT PRIMARY KEY, failures INTEGER NOT NULL, last_at BIGINT NOT NULL);

CREATE TABLE folders (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, connections TEXT NOT NULL);
-- A holder is an account or a group.
CREATE TABLE grants (folder TEXT NOT NULL, holder TEXT NOT NULL, level TEXT NOT NULL, PRIMARY KEY (holder, folder));
-- Imports before the serial "since" went into an earlier table of the same name.
CREATE TABLE placements (
    connection TEXT NOT NULL,
    table_name TEXT NOT NULL,
    folder TEXT NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (connection, table_name));

-- The table of db-scheduler, with times in milliseconds.
CREATE TABLE scheduled_tasks (
    task_name TEXT NOT NULL,
    task_instance TEXT NOT NULL,
    task_data TEXT,
    execution_time BIGINT NOT NULL,
    picked BOOLEAN NOT NULL,
    picked_by TEXT,
    last_success BIGINT,
    last_failure BIGINT,
    consecutive_failures INTEGER,
    last_heartbeat BIGINT,
    version BIGINT NOT NULL,
    PRIMARY KEY (task_name, task_instance));
CREATE INDEX scheduled_tasks_due ON scheduled_tasks (execution_time);

CREATE TABLE inboxes (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, entry TEXT NOT NULL, last_round TEXT);
CREATE TABLE inbox_files (
    inbox TEXT NOT NULL,
    name_hash TEXT NOT NULL,
    version TEXT NOT NULL,
    since BIGINT NOT NULL,
    done BOOLEAN NOT NULL,
    sha256 TEXT NOT NULL,
    arrival TEXT NOT NULL,
    PRIMARY KEY (inbox, name_hash));
