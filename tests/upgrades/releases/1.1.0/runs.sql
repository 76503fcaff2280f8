BEGIN;
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
CREATE TABLE "runs_heartbeat" ("holder" varchar(32) NOT NULL PRIMARY KEY, "host" text NOT NULL, "scheduler" bool NOT NULL, "worker" bool NOT NULL, "beat_at" datetime NOT NULL);
CREATE TABLE "runs_runtemplate" ("digest" varchar(32) NOT NULL PRIMARY KEY, "options" text NOT NULL CHECK ((JSON_VALID("options") OR "options" IS NULL)), "sources" text NOT NULL CHECK ((JSON_VALID("sources") OR "sources" IS NULL)), "activities" text NOT NULL CHECK ((JSON_VALID("activities") OR "activities" IS NULL)), "recipe_fingerprints" text NOT NULL CHECK ((JSON_VALID("recipe_fingerprints") OR "recipe_fingerprints" IS NULL)), "secrets_stored_at" datetime NULL);
CREATE TABLE "runs_checkpoint" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" text NOT NULL, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_plainresolution" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "status" varchar(8) NOT NULL, "a" text NOT NULL CHECK ((JSON_VALID("a") OR "a" IS NULL)), "aaaa" text NOT NULL CHECK ((JSON_VALID("aaaa") OR "aaaa" IS NULL)), "cname" text NOT NULL CHECK ((JSON_VALID("cname") OR "cname" IS NULL)), "wildcard" bool NOT NULL, "dangling" bool NOT NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "records" text NULL CHECK ((JSON_VALID("records") OR "records" IS NULL)), CONSTRAINT "resolution_one_per_name" UNIQUE ("run_id", "name"));
CREATE TABLE "runs_recipefailure" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "series" varchar(36) NOT NULL, "target" text NOT NULL, "recipe" text NOT NULL, "cause" text NOT NULL, "detail" text NOT NULL, "since" datetime NOT NULL, "last_at" datetime NOT NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "recipe_failure_latest_only" UNIQUE ("target", "recipe"));
CREATE TABLE "runs_pagesnapshot" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "recipe" text NOT NULL, "url" text NOT NULL, "url_digest" varchar(32) NOT NULL, "worked" bool NOT NULL, "html" text NOT NULL, "captured_at" datetime NOT NULL, "run_id" char(32) NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "snapshot_latest_only" UNIQUE ("target", "recipe", "url_digest", "worked"));
CREATE TABLE "runs_plainfinding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "type" text NOT NULL, "value" text NOT NULL, "sources" text NOT NULL CHECK ((JSON_VALID("sources") OR "sources" IS NULL)), "actions" text NOT NULL CHECK ((JSON_VALID("actions") OR "actions" IS NULL)), "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "imported_fields" text NULL CHECK ((JSON_VALID("imported_fields") OR "imported_fields" IS NULL)), "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "dated" datetime NULL, CONSTRAINT "finding_one_per_value" UNIQUE ("run_id", "type", "value"));
CREATE TABLE "runs_runevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "sequence" integer NOT NULL, "type" varchar(40) NOT NULL, "version" smallint NOT NULL, "at" datetime NOT NULL, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "event_one_per_sequence" UNIQUE ("run_id", "sequence"));
CREATE INDEX "runs_checkpoint_run_id_d05b2df8" ON "runs_checkpoint" ("run_id");
CREATE INDEX "runs_recipefailure_series_e002fafb" ON "runs_recipefailure" ("series");
CREATE INDEX "runs_recipefailure_run_id_87956c33" ON "runs_recipefailure" ("run_id");
CREATE INDEX "runs_pagesnapshot_run_id_efc5aa2d" ON "runs_pagesnapshot" ("run_id");
CREATE TABLE "runs_run" ("id" char(32) NOT NULL PRIMARY KEY, "target" text NOT NULL, "origin" varchar(8) NOT NULL, "trial" bool NOT NULL, "retry_of" char(32) NULL, "idempotency_key" varchar(64) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "priority" smallint NOT NULL, "turn" bigint NOT NULL, "held_for" varchar(100) NOT NULL, "slot" smallint NULL, "lease_holder" varchar(32) NOT NULL, "lease_expires_at" datetime NULL, "status" varchar(10) NOT NULL, "error" text NOT NULL, "created_at" datetime NOT NULL, "started_at" datetime NULL, "cancellation_requested_at" datetime NULL, "completed_at" datetime NULL, "last_sequence" integer NOT NULL, "evidence_status" varchar(8) NOT NULL, "result_count" integer NOT NULL, "imported_artifacts" text NOT NULL CHECK ((JSON_VALID("imported_artifacts") OR "imported_artifacts" IS NULL)), "inventory_position" integer NULL, "grant_id" bigint NULL REFERENCES "runs_grant" ("id") DEFERRABLE INITIALLY DEFERRED, "template_id" varchar(32) NOT NULL REFERENCES "runs_runtemplate" ("digest") DEFERRABLE INITIALLY DEFERRED, "inventory_error" text NULL, CONSTRAINT "run_status_is_known" CHECK ("status" IN ('queued', 'running', 'cancelling', 'completed', 'failed', 'cancelled')), CONSTRAINT "run_leased_while_executing" CHECK ((("lease_expires_at" IS NOT NULL AND "slot" IS NOT NULL AND "status" IN ('running', 'cancelling')) OR (NOT ("status" IN ('running', 'cancelling')) AND "lease_holder" = '' AND "slot" IS NULL))), CONSTRAINT "run_has_an_end_once_finished" CHECK ((("completed_at" IS NOT NULL AND "status" IN ('completed', 'failed', 'cancelled')) OR (NOT ("status" IN ('completed', 'failed', 'cancelled')) AND "completed_at" IS NULL AND "evidence_status" = ''))));
CREATE UNIQUE INDEX "run_one_per_slot" ON "runs_run" ("slot") WHERE "slot" IS NOT NULL;
CREATE INDEX "run_by_age" ON "runs_run" ("created_at", "id");
CREATE INDEX "run_by_target" ON "runs_run" ("target", "created_at");
CREATE INDEX "run_by_status" ON "runs_run" ("status", "created_at");
CREATE INDEX "run_by_evidence" ON "runs_run" ("evidence_status", "created_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "run_queue" ON "runs_run" ("held_for", "priority" DESC, "turn", "created_at") WHERE "status" = 'queued';
CREATE INDEX "run_series_queue" ON "runs_run" ("series", "priority", "turn") WHERE "status" = 'queued';
CREATE UNIQUE INDEX "run_one_per_key" ON "runs_run" ("idempotency_key") WHERE "idempotency_key" > '';
CREATE TABLE "runs_screenshot" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "hostname" text NOT NULL, "url" text NOT NULL, "size" integer NOT NULL, "sha256" varchar(64) NOT NULL, "taken_at" datetime NOT NULL, "png" BLOB NOT NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "screenshot_one_per_host" UNIQUE ("run_id", "hostname"));
CREATE TABLE "allowances_provider" ("name" text NOT NULL PRIMARY KEY, "settings_digest" varchar(8) NOT NULL, "used_at" real NOT NULL, "window" text NOT NULL CHECK ((JSON_VALID("window") OR "window" IS NULL)), "share" real NOT NULL, "slowed_at" real NOT NULL, "paused_at" real NOT NULL, "paused_until" real NOT NULL, "throttles" integer NOT NULL, "failures" integer NOT NULL, "failed_targets" text NOT NULL CHECK ((JSON_VALID("failed_targets") OR "failed_targets" IS NULL)), "trips" integer NOT NULL, "latencies" text NOT NULL CHECK ((JSON_VALID("latencies") OR "latencies" IS NULL)), "successes" text NOT NULL CHECK ((JSON_VALID("successes") OR "successes" IS NULL)), "last_error" text NOT NULL, "last_error_at" datetime NULL);
CREATE TABLE "allowances_requesttotal" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "provider" text NOT NULL, "outcome" varchar(10) NOT NULL, "http_status" smallint NOT NULL, "count" bigint NOT NULL, "seconds" real NOT NULL, CONSTRAINT "total_one_per_kind" UNIQUE ("provider", "outcome", "http_status"));
CREATE INDEX "allowances_provider_used_at_c60b7a34" ON "allowances_provider" ("used_at");
CREATE TABLE "allowances_hold" ("run_id" char(32) NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "source" varchar(100) NOT NULL, "unanswered_since" datetime NOT NULL, "released" bool NOT NULL, "paused_until" real NOT NULL, "target" text NOT NULL);
CREATE INDEX "hold_order" ON "allowances_hold" ("source", "paused_until", "unanswered_since", "target");
CREATE INDEX "hold_released" ON "allowances_hold" ("source") WHERE "released";
CREATE TRIGGER event_is_immutable BEFORE UPDATE ON runs_runevent BEGIN SELECT RAISE(ABORT, 'run events cannot be changed'); END;
CREATE TABLE "inventory_targetcheckpoint" ("target" text NOT NULL PRIMARY KEY, "version" smallint NOT NULL, "position" integer NOT NULL, "data" BLOB NOT NULL);
CREATE TABLE "inventory_tally" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "run_id" char(32) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "at" datetime NOT NULL, "quarter_hour" integer NOT NULL, "new" integer NOT NULL, "changed" integer NOT NULL, "gone" integer NOT NULL, "returned" integer NOT NULL, "assets_present" integer NOT NULL, "assets_unconfirmed" integer NOT NULL, "assets_gone" integer NOT NULL);
CREATE INDEX "tally_by_target" ON "inventory_tally" ("target", "at");
CREATE INDEX "tally_by_run" ON "inventory_tally" ("run_id");
CREATE INDEX "tally_by_batch" ON "inventory_tally" ("batch", "new", "changed", "gone", "returned");
CREATE INDEX "tally_by_time" ON "inventory_tally" ("quarter_hour", "new", "changed", "gone", "returned");
CREATE VIRTUAL TABLE inventory_search USING fts5(search_text, content='', columnsize=0, detail=none, tokenize='trigram case_sensitive 1');
CREATE TABLE "inventory_change" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "run_id" char(32) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "at" datetime NOT NULL, "kind" varchar(8) NOT NULL, "type" text NOT NULL, "value" text NOT NULL, "reason" text NOT NULL, "sampled" bool NOT NULL, "old" text NULL CHECK ((JSON_VALID("old") OR "old" IS NULL)), "new" text NULL CHECK ((JSON_VALID("new") OR "new" IS NULL)), "live" bool NOT NULL, "position" integer NOT NULL);
CREATE INDEX "change_by_age" ON "inventory_change" ("at", "id");
CREATE INDEX "change_by_target" ON "inventory_change" ("target", "at");
CREATE INDEX "change_by_series" ON "inventory_change" ("series", "at", "kind", "type");
CREATE INDEX "change_by_batch" ON "inventory_change" ("batch", "at");
CREATE INDEX "change_by_run" ON "inventory_change" ("run_id");
CREATE INDEX "change_by_kind" ON "inventory_change" ("kind", "at", "type");
CREATE INDEX "change_by_type" ON "inventory_change" ("type", "at", "kind");
CREATE INDEX "change_by_position" ON "inventory_change" ("target", "position");
CREATE TABLE "inventory_problem" ("id" char(32) NOT NULL PRIMARY KEY, "target" text NOT NULL, "check_name" varchar(40) NOT NULL, "subject" text NOT NULL, "severity" smallint NOT NULL, "evidence" text NOT NULL, "basis" varchar(20) NOT NULL, "opened_at" datetime NOT NULL, "last_seen" datetime NOT NULL, "resolved_at" datetime NULL, "replaced_by" varchar(40) NOT NULL, "run_id" char(32) NOT NULL, "position" integer NOT NULL);
CREATE TABLE "inventory_asset" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "type" text NOT NULL, "value" text NOT NULL, "search_text" text NOT NULL, "state" varchar(11) NOT NULL, "first_seen" datetime NOT NULL, "last_seen" datetime NOT NULL, "sightings" text NOT NULL CHECK ((JSON_VALID("sightings") OR "sightings" IS NULL)), "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "dns" text NULL CHECK ((JSON_VALID("dns") OR "dns" IS NULL)), "arrival" varchar(8) NOT NULL, "dated" bigint NULL, "checked_at" bigint NULL, "liveness" varchar(9) NOT NULL, "web" text NULL CHECK ((JSON_VALID("web") OR "web" IS NULL)), "in_zone" bool NULL, "shodan" text NULL CHECK ((JSON_VALID("shodan") OR "shodan" IS NULL)), "review" varchar(11) NULL, "as_of" bigint NULL, CONSTRAINT "asset_one_per_value" UNIQUE ("target", "type", "value"));
CREATE INDEX "asset_by_type" ON "inventory_asset" ("type", "target", "state");
CREATE INDEX "asset_by_state" ON "inventory_asset" ("state", "target", "type");
CREATE TABLE "inventory_target" ("name" text NOT NULL PRIMARY KEY, "version" integer NOT NULL, "position" integer NOT NULL, "pairs" text NOT NULL, "progress" text NOT NULL CHECK ((JSON_VALID("progress") OR "progress" IS NULL)), "producers" text NOT NULL CHECK ((JSON_VALID("producers") OR "producers" IS NULL)), "itself" text NOT NULL CHECK ((JSON_VALID("itself") OR "itself" IS NULL)), "answered_at" datetime NULL, "complete_at" datetime NULL, "hostnames_dangling" integer NOT NULL, "hostnames_dead" integer NOT NULL, "hostnames_live" integer NOT NULL, "hostnames_unchecked" integer NOT NULL, "hostnames_wildcard" integer NOT NULL, "memory" text NOT NULL CHECK ((JSON_VALID("memory") OR "memory" IS NULL)), "resolved_at" bigint NULL, "latest_at" datetime NULL, "repeat" text NULL CHECK ((JSON_VALID("repeat") OR "repeat" IS NULL)));
CREATE INDEX "asset_by_liveness" ON "inventory_asset" ("liveness", "target", "value");
CREATE INDEX "problem_open" ON "inventory_problem" ("severity", "opened_at" DESC, "subject", "id", "check_name", "target") WHERE "resolved_at" IS NULL;
CREATE INDEX "problem_by_position" ON "inventory_problem" ("target", "position");
CREATE INDEX "problem_by_check" ON "inventory_problem" ("check_name", "resolved_at");
CREATE TABLE "inventory_problemevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "run_id" char(32) NOT NULL, "at" datetime NOT NULL, "position" integer NOT NULL, "kind" varchar(8) NOT NULL, "severity" smallint NOT NULL, "evidence" text NOT NULL, "problem_id" char(32) NOT NULL);
CREATE INDEX "inventory_problemevent_problem_id_82d5e00b" ON "inventory_problemevent" ("problem_id");
CREATE INDEX "problem_event_by_position" ON "inventory_problemevent" ("target", "position");
CREATE INDEX "asset_by_review" ON "inventory_asset" ("review", "target", "type", "value") WHERE "review" IS NOT NULL;
CREATE INDEX "problem_event_by_age" ON "inventory_problemevent" ("kind", "at");
CREATE TABLE "runs_execution" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer NOT NULL, "kind" varchar(6) NOT NULL, "name" text NOT NULL, "status" varchar(12) NOT NULL, "started_at" datetime NULL, "duration_ms" real NOT NULL, "result_count" integer NOT NULL, "stop_reason" text NOT NULL, "error_type" text NOT NULL, "detail" text NOT NULL, "rejected" text NOT NULL CHECK ((JSON_VALID("rejected") OR "rejected" IS NULL)), "retry_at" datetime NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "witness_of" text NOT NULL CHECK ((JSON_VALID("witness_of") OR "witness_of" IS NULL)), "sampler" bool NOT NULL, "read_since" datetime NULL, CONSTRAINT "execution_one_per_producer" UNIQUE ("run_id", "kind", "name"));
CREATE TABLE "runs_registryanswer" ("name" text NOT NULL PRIMARY KEY, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "stored_at" datetime NOT NULL);
CREATE TABLE "runs_sourcesetting" ("name" text NOT NULL PRIMARY KEY, "key" text NOT NULL, "allowance" text NOT NULL, "changed_at" datetime NOT NULL, "changed_by" text NOT NULL);
CREATE TABLE "runs_grant" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "series" varchar(36) NOT NULL, "target" text NOT NULL, "activity" varchar(2) NOT NULL, "note" text NOT NULL, "granted_by" text NOT NULL, "granted_at" datetime NOT NULL, "expires_at" datetime NULL, "withdrawn_by" text NOT NULL, "withdrawn_at" datetime NULL, "replaced" bool NOT NULL, "newly_withdrawn" bool NOT NULL);
CREATE UNIQUE INDEX "grant_one_current_per_target" ON "runs_grant" ("series", "target") WHERE ("series" > '' AND "withdrawn_at" IS NULL);
CREATE INDEX "grant_by_series" ON "runs_grant" ("series", "target");
CREATE INDEX "run_by_time_run" ON "runs_run" ((MIN("created_at", COALESCE("started_at", "created_at"))), "id");
CREATE INDEX "run_awaits_inventory" ON "runs_run" ("target", "completed_at") WHERE ("completed_at" IS NOT NULL AND "inventory_error" IS NULL AND "inventory_position" IS NULL AND "started_at" IS NOT NULL AND NOT "trial");
CREATE INDEX "run_set_aside" ON "runs_run" ("target", "completed_at") WHERE ("inventory_error" IS NOT NULL AND "inventory_position" IS NULL);
CREATE TABLE "runs_rungroup" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "likeness" varchar(32) NOT NULL, "version" integer NOT NULL, "last_number" integer NOT NULL, "run_count" integer NOT NULL);
CREATE TABLE "runs_compactedrun" ("run_id" char(32) NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "number" integer NOT NULL, "is_done" bool NOT NULL, "group_id" bigint NOT NULL REFERENCES "runs_rungroup" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "compacted_run_one_per_number" UNIQUE ("group_id", "number"));
CREATE TABLE "runs_sharedfinding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "type" text NOT NULL, "value" text NOT NULL, "sources" text NOT NULL CHECK ((JSON_VALID("sources") OR "sources" IS NULL)), "actions" text NOT NULL CHECK ((JSON_VALID("actions") OR "actions" IS NULL)), "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "dated" datetime NULL, "imported_fields" text NULL CHECK ((JSON_VALID("imported_fields") OR "imported_fields" IS NULL)), "first_number" integer NOT NULL, "last_number" integer NULL, "group_id" bigint NOT NULL REFERENCES "runs_rungroup" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_sharedresolution" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "status" varchar(8) NOT NULL, "a" text NOT NULL CHECK ((JSON_VALID("a") OR "a" IS NULL)), "aaaa" text NOT NULL CHECK ((JSON_VALID("aaaa") OR "aaaa" IS NULL)), "cname" text NOT NULL CHECK ((JSON_VALID("cname") OR "cname" IS NULL)), "wildcard" bool NOT NULL, "dangling" bool NOT NULL, "records" text NULL CHECK ((JSON_VALID("records") OR "records" IS NULL)), "first_number" integer NOT NULL, "last_number" integer NULL, "group_id" bigint NOT NULL REFERENCES "runs_rungroup" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE INDEX "run_group_by_target" ON "runs_rungroup" ("target", "likeness");
CREATE INDEX "shared_finding_by_value" ON "runs_sharedfinding" ("group_id", "type", "value");
CREATE INDEX "shared_resolution_by_name" ON "runs_sharedresolution" ("group_id", "name");
CREATE VIEW runs_finding AS
        SELECT id, run_id, type, value, sources, actions, details, dated, imported_fields FROM runs_plainfinding plain
        WHERE NOT EXISTS (SELECT 1 FROM runs_compactedrun WHERE run_id = plain.run_id)
        UNION ALL
        SELECT CAST(-(shared.id * 1000000 + run.number) AS bigint), run.run_id, type, value, sources, actions, details, dated, imported_fields
        FROM runs_compactedrun run CROSS JOIN runs_sharedfinding shared
        WHERE shared.group_id = run.group_id
        AND run.number BETWEEN shared.first_number AND coalesce(shared.last_number, run.number);
CREATE TRIGGER finding_insert INSTEAD OF insert ON runs_finding BEGIN INSERT INTO runs_plainfinding (run_id, type, value, sources, actions, details, dated, imported_fields) VALUES (NEW.run_id, NEW.type, NEW.value, NEW.sources, NEW.actions, NEW.details, NEW.dated, NEW.imported_fields); END;
CREATE TRIGGER finding_update INSTEAD OF update ON runs_finding BEGIN SELECT RAISE(ABORT, 'the evidence of a compacted run cannot be changed') WHERE OLD.id < 0; UPDATE runs_plainfinding SET (run_id, type, value, sources, actions, details, dated, imported_fields) = (NEW.run_id, NEW.type, NEW.value, NEW.sources, NEW.actions, NEW.details, NEW.dated, NEW.imported_fields) WHERE id = OLD.id; END;
CREATE TRIGGER finding_delete INSTEAD OF delete ON runs_finding BEGIN SELECT RAISE(ABORT, 'the evidence of a compacted run cannot be changed') WHERE OLD.id < 0; DELETE FROM runs_plainfinding WHERE id = OLD.id; END;
CREATE VIEW runs_resolution AS
        SELECT id, run_id, name, status, a, aaaa, cname, wildcard, dangling, records FROM runs_plainresolution plain
        WHERE NOT EXISTS (SELECT 1 FROM runs_compactedrun WHERE run_id = plain.run_id)
        UNION ALL
        SELECT CAST(-(shared.id * 1000000 + run.number) AS bigint), run.run_id, name, status, a, aaaa, cname, wildcard, dangling, records
        FROM runs_compactedrun run CROSS JOIN runs_sharedresolution shared
        WHERE shared.group_id = run.group_id
        AND run.number BETWEEN shared.first_number AND coalesce(shared.last_number, run.number);
CREATE TRIGGER resolution_insert INSTEAD OF insert ON runs_resolution BEGIN INSERT INTO runs_plainresolution (run_id, name, status, a, aaaa, cname, wildcard, dangling, records) VALUES (NEW.run_id, NEW.name, NEW.status, NEW.a, NEW.aaaa, NEW.cname, NEW.wildcard, NEW.dangling, NEW.records); END;
CREATE TRIGGER resolution_update INSTEAD OF update ON runs_resolution BEGIN SELECT RAISE(ABORT, 'the evidence of a compacted run cannot be changed') WHERE OLD.id < 0; UPDATE runs_plainresolution SET (run_id, name, status, a, aaaa, cname, wildcard, dangling, records) = (NEW.run_id, NEW.name, NEW.status, NEW.a, NEW.aaaa, NEW.cname, NEW.wildcard, NEW.dangling, NEW.records) WHERE id = OLD.id; END;
CREATE TRIGGER resolution_delete INSTEAD OF delete ON runs_resolution BEGIN SELECT RAISE(ABORT, 'the evidence of a compacted run cannot be changed') WHERE OLD.id < 0; DELETE FROM runs_plainresolution WHERE id = OLD.id; END;
CREATE TABLE "triage_acceptance" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "check_name" varchar(40) NOT NULL, "subject" text NOT NULL, "severity" smallint NOT NULL, "note" text NOT NULL, "until" datetime NULL, "accepted_by" text NOT NULL, "accepted_at" datetime NOT NULL, CONSTRAINT "acceptance_one_per_problem" UNIQUE ("target", "check_name", "subject"));
CREATE TABLE "triage_mute" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "pattern" text NOT NULL, "target" text NOT NULL, "note" text NOT NULL, "until" datetime NULL, "created_by" text NOT NULL, "created_at" datetime NOT NULL, CONSTRAINT "mute_one_per_pattern" UNIQUE ("pattern", "target"));
CREATE TABLE "triage_profile" ("target" text NOT NULL PRIMARY KEY, "owner" text NOT NULL, "note" text NOT NULL, "archived" bool NOT NULL);
CREATE TABLE "triage_review" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "type" text NOT NULL, "value" text NOT NULL, "verdict" varchar(11) NOT NULL, "note" text NOT NULL, "reviewed_by" text NOT NULL, "reviewed_at" datetime NOT NULL);
CREATE TABLE "triage_tag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "name" text NOT NULL, CONSTRAINT "tag_once_per_target" UNIQUE ("target", "name"));
CREATE INDEX "profile_archived" ON "triage_profile" ("target") WHERE "archived";
CREATE INDEX "review_by_asset" ON "triage_review" ("target", "type", "value");
CREATE INDEX "tag_by_name" ON "triage_tag" ("name", "target");
CREATE TABLE "harvestview_stamp" ("id" integer NOT NULL PRIMARY KEY, "installation" char(32) NOT NULL, "number" bigint NOT NULL, "numbered_at" datetime NOT NULL, "confirmed" bigint NOT NULL, "lost_from" datetime NULL, "lost_until" datetime NULL);
INSERT INTO django_migrations VALUES(1,'access','0001_initial','2026-12-31 09:10:37.413410');
INSERT INTO django_migrations VALUES(2,'admin','0001_initial','2026-12-31 09:10:37.413652');
INSERT INTO django_migrations VALUES(3,'admin','0002_logentry_remove_auto_add','2026-12-31 09:10:37.413845');
INSERT INTO django_migrations VALUES(4,'admin','0003_logentry_add_action_flag_choices','2026-12-31 09:10:37.414003');
INSERT INTO django_migrations VALUES(5,'alerts','0001_initial','2026-12-31 09:10:37.414156');
INSERT INTO django_migrations VALUES(6,'alerts','0002_plain_names','2026-12-31 09:10:37.414305');
INSERT INTO django_migrations VALUES(7,'alerts','0003_cursors','2026-12-31 09:10:37.414452');
INSERT INTO django_migrations VALUES(8,'alerts','0004_start_cursors','2026-12-31 09:10:37.414598');
INSERT INTO django_migrations VALUES(9,'alerts','0005_problems','2026-12-31 09:10:37.414759');
INSERT INTO django_migrations VALUES(10,'alerts','0006_recipients','2026-12-31 09:10:37.414906');
INSERT INTO django_migrations VALUES(11,'alerts','0007_encrypt_channels','2026-12-31 09:10:37.415049');
INSERT INTO django_migrations VALUES(12,'alerts','0008_tags_and_weekly_report','2026-12-31 09:10:37.415191');
INSERT INTO django_migrations VALUES(13,'alerts','0009_faults','2026-12-31 09:10:37.415333');
INSERT INTO django_migrations VALUES(14,'alerts','0010_failures_by_tags','2026-12-31 09:10:37.415475');
INSERT INTO django_migrations VALUES(15,'auth','0001_initial','2026-12-31 09:10:37.415615');
INSERT INTO django_migrations VALUES(16,'auth','0002_alter_permission_name_max_length','2026-12-31 09:10:37.415775');
INSERT INTO django_migrations VALUES(17,'auth','0003_alter_user_email_max_length','2026-12-31 09:10:37.415917');
INSERT INTO django_migrations VALUES(18,'auth','0004_alter_user_username_opts','2026-12-31 09:10:37.416058');
INSERT INTO django_migrations VALUES(19,'auth','0005_alter_user_last_login_null','2026-12-31 09:10:37.416200');
INSERT INTO django_migrations VALUES(20,'auth','0006_require_contenttypes_0002','2026-12-31 09:10:37.416341');
INSERT INTO django_migrations VALUES(21,'auth','0007_alter_validators_add_error_messages','2026-12-31 09:10:37.416502');
INSERT INTO django_migrations VALUES(22,'auth','0008_alter_user_username_max_length','2026-12-31 09:10:37.416672');
INSERT INTO django_migrations VALUES(23,'auth','0009_alter_user_last_name_max_length','2026-12-31 09:10:37.416819');
INSERT INTO django_migrations VALUES(24,'auth','0010_alter_group_name_max_length','2026-12-31 09:10:37.416961');
INSERT INTO django_migrations VALUES(25,'auth','0011_update_proxy_permissions','2026-12-31 09:10:37.417103');
INSERT INTO django_migrations VALUES(26,'auth','0012_alter_user_first_name_max_length','2026-12-31 09:10:37.417243');
INSERT INTO django_migrations VALUES(27,'axes','0001_initial','2026-12-31 09:10:37.417383');
INSERT INTO django_migrations VALUES(28,'axes','0002_auto_20151217_2044','2026-12-31 09:10:37.417524');
INSERT INTO django_migrations VALUES(29,'axes','0003_auto_20160322_0929','2026-12-31 09:10:37.417687');
INSERT INTO django_migrations VALUES(30,'axes','0004_auto_20181024_1538','2026-12-31 09:10:37.417834');
INSERT INTO django_migrations VALUES(31,'axes','0005_remove_accessattempt_trusted','2026-12-31 09:10:37.417975');
INSERT INTO django_migrations VALUES(32,'axes','0006_remove_accesslog_trusted','2026-12-31 09:10:37.418115');
INSERT INTO django_migrations VALUES(33,'axes','0007_alter_accessattempt_unique_together','2026-12-31 09:10:37.418255');
INSERT INTO django_migrations VALUES(34,'axes','0008_accessfailurelog','2026-12-31 09:10:37.418396');
INSERT INTO django_migrations VALUES(35,'axes','0009_add_session_hash','2026-12-31 09:10:37.418536');
INSERT INTO django_migrations VALUES(36,'axes','0010_accessattemptexpiration','2026-12-31 09:10:37.418687');
INSERT INTO django_migrations VALUES(37,'contenttypes','0001_initial','2026-12-31 09:10:37.418832');
INSERT INTO django_migrations VALUES(38,'contenttypes','0002_remove_content_type_name','2026-12-31 09:10:37.418971');
INSERT INTO django_migrations VALUES(39,'django_q','0001_initial','2026-12-31 09:10:37.419109');
INSERT INTO django_migrations VALUES(40,'django_q','0002_auto_20150630_1624','2026-12-31 09:10:37.419248');
INSERT INTO django_migrations VALUES(41,'django_q','0003_auto_20150708_1326','2026-12-31 09:10:37.419386');
INSERT INTO django_migrations VALUES(42,'django_q','0004_auto_20150710_1043','2026-12-31 09:10:37.419526');
INSERT INTO django_migrations VALUES(43,'django_q','0005_auto_20150718_1506','2026-12-31 09:10:37.419678');
INSERT INTO django_migrations VALUES(44,'django_q','0006_auto_20150805_1817','2026-12-31 09:10:37.419824');
INSERT INTO django_migrations VALUES(45,'django_q','0007_ormq','2026-12-31 09:10:37.419967');
INSERT INTO django_migrations VALUES(46,'django_q','0008_auto_20160224_1026','2026-12-31 09:10:37.420127');
INSERT INTO django_migrations VALUES(47,'django_q','0009_auto_20171009_0915','2026-12-31 09:10:37.420269');
INSERT INTO django_migrations VALUES(48,'django_q','0010_auto_20200610_0856','2026-12-31 09:10:37.420410');
INSERT INTO django_migrations VALUES(49,'django_q','0011_auto_20200628_1055','2026-12-31 09:10:37.420580');
INSERT INTO django_migrations VALUES(50,'django_q','0012_auto_20200702_1608','2026-12-31 09:10:37.420745');
INSERT INTO django_migrations VALUES(51,'django_q','0013_task_attempt_count','2026-12-31 09:10:37.420888');
INSERT INTO django_migrations VALUES(52,'django_q','0014_schedule_cluster','2026-12-31 09:10:37.421027');
INSERT INTO django_migrations VALUES(53,'django_q','0015_alter_schedule_schedule_type','2026-12-31 09:10:37.421167');
INSERT INTO django_migrations VALUES(54,'django_q','0016_schedule_intended_date_kwarg','2026-12-31 09:10:37.421307');
INSERT INTO django_migrations VALUES(55,'django_q','0017_task_cluster_alter','2026-12-31 09:10:37.421447');
INSERT INTO django_migrations VALUES(56,'django_q','0018_task_success_index','2026-12-31 09:10:37.421587');
INSERT INTO django_migrations VALUES(57,'django_q','0019_alter_task_options_alter_ormq_key_alter_ormq_lock_and_more','2026-12-31 09:10:37.421741');
INSERT INTO django_migrations VALUES(58,'harvestview','0001_initial','2026-12-31 09:10:37.421885');
INSERT INTO django_migrations VALUES(59,'harvestview','0002_database_size','2026-12-31 09:10:37.422027');
INSERT INTO django_migrations VALUES(60,'schedules','0001_initial','2026-12-31 09:10:37.422167');
INSERT INTO django_migrations VALUES(61,'schedules','0002_pruned_before','2026-12-31 09:10:37.422308');
INSERT INTO django_migrations VALUES(62,'schedules','0003_encrypt_headers','2026-12-31 09:10:37.422449');
INSERT INTO django_migrations VALUES(63,'schedules','0004_delay_reason','2026-12-31 09:10:37.422591');
INSERT INTO django_migrations VALUES(64,'schedules','0005_grants_are_a_record','2026-12-31 09:10:37.422757');
INSERT INTO django_migrations VALUES(65,'schedules','0006_follow_ups_by_schedule','2026-12-31 09:10:37.422902');
INSERT INTO django_migrations VALUES(66,'sessions','0001_initial','2026-12-31 09:10:37.423044');
INSERT INTO django_migrations VALUES(67,'runs','0001_initial','2026-12-31 09:10:37.632340');
INSERT INTO django_migrations VALUES(68,'allowances','0001_initial','2026-12-31 09:10:37.646144');
INSERT INTO django_migrations VALUES(69,'allowances','0002_pauses','2026-12-31 09:10:37.694512');
INSERT INTO django_migrations VALUES(70,'runs','0002_append_only_events','2026-12-31 09:10:37.749639');
INSERT INTO django_migrations VALUES(71,'inventory','0001_initial','2026-12-31 09:10:37.760267');
INSERT INTO django_migrations VALUES(72,'inventory','0002_search_index','2026-12-31 09:10:37.790044');
INSERT INTO django_migrations VALUES(73,'inventory','0003_plain_names','2026-12-31 09:10:37.800168');
INSERT INTO django_migrations VALUES(74,'inventory','0004_change_position','2026-12-31 09:10:37.846833');
INSERT INTO django_migrations VALUES(75,'inventory','0005_arrivals','2026-12-31 09:10:37.861310');
INSERT INTO django_migrations VALUES(76,'inventory','0006_checkpoint_every_target','2026-12-31 09:10:37.892843');
INSERT INTO django_migrations VALUES(77,'inventory','0007_problems','2026-12-31 09:10:37.955084');
INSERT INTO django_migrations VALUES(78,'inventory','0008_fill_liveness','2026-12-31 09:10:37.987963');
INSERT INTO django_migrations VALUES(79,'inventory','0009_asset_in_zone','2026-12-31 09:10:37.991154');
INSERT INTO django_migrations VALUES(80,'inventory','0010_shodan','2026-12-31 09:10:37.994450');
INSERT INTO django_migrations VALUES(81,'inventory','0011_asset_review','2026-12-31 09:10:38.034557');
INSERT INTO django_migrations VALUES(82,'inventory','0012_latest_run','2026-12-31 09:10:38.042564');
INSERT INTO django_migrations VALUES(83,'runs','0003_record_witnesses','2026-12-31 09:10:38.117925');
INSERT INTO django_migrations VALUES(84,'runs','0004_dates_and_records','2026-12-31 09:10:38.137625');
INSERT INTO django_migrations VALUES(85,'runs','0005_registry_answers','2026-12-31 09:10:38.139584');
INSERT INTO django_migrations VALUES(86,'runs','0006_read_since','2026-12-31 09:10:38.149539');
INSERT INTO django_migrations VALUES(87,'runs','0007_secrets','2026-12-31 09:10:38.190750');
INSERT INTO django_migrations VALUES(88,'runs','0008_grants_are_a_record','2026-12-31 09:10:38.205254');
INSERT INTO django_migrations VALUES(89,'runs','0009_run_by_time_run','2026-12-31 09:10:38.215463');
INSERT INTO django_migrations VALUES(90,'runs','0010_set_aside','2026-12-31 09:10:38.253503');
INSERT INTO django_migrations VALUES(91,'runs','0011_plain_evidence','2026-12-31 09:10:38.320362');
INSERT INTO django_migrations VALUES(92,'runs','0012_shared_evidence','2026-12-31 09:10:38.359283');
INSERT INTO django_migrations VALUES(93,'runs','0013_evidence_views','2026-12-31 09:10:38.421775');
INSERT INTO django_migrations VALUES(94,'triage','0001_initial','2026-12-31 09:10:38.424536');
INSERT INTO django_migrations VALUES(95,'triage','0002_profiles_mutes_reviews','2026-12-31 09:10:38.431890');
INSERT INTO runs_runtemplate VALUES('41380c9705d6b8a964d337bbf8b13890','{"dns_resolve": true, "dns_lookup": false, "dns_brute": false, "screenshot": false, "sources": ["certspotter", "crtsh", "hackertarget"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": null, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [], "priority": "normal"}','["certspotter", "crtsh", "hackertarget"]','["P0", "P1"]','{}',NULL);
INSERT INTO runs_runtemplate VALUES('592d6c0dd0fdd3f2aa8a772f575be6b2','{"dns_resolve": false, "dns_lookup": false, "dns_brute": false, "screenshot": false, "sources": ["crtsh", "urlscan"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [], "priority": "normal"}','["crtsh", "urlscan"]','["P0"]','{}',NULL);
INSERT INTO runs_runtemplate VALUES('a8f599c0e3105f720ac607213c6552c4','{"dns_resolve": false, "dns_lookup": false, "dns_brute": false, "screenshot": false, "sources": [], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [{"name": "offices", "url": "http://127.0.0.1:40279/offices", "render": false, "wait_for": null, "fields": {"city": {"css": "h3", "xpath": null, "attribute": null, "required": true}, "street": {"css": "p", "xpath": null, "attribute": null, "required": true}}, "item": "ul.offices li", "key": "city", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}, {"name": "jobs", "url": "http://127.0.0.1:40279/jobs", "render": false, "wait_for": null, "fields": {"title": {"css": "h3", "xpath": null, "attribute": null, "required": true}}, "item": "ul.jobs li", "key": "title", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}], "priority": "normal"}','[]','["P2"]','{"offices": "dbe05cc721bde5fe", "jobs": "f571004d95cbc1fb"}',NULL);
INSERT INTO runs_runtemplate VALUES('49f2dbc2c8cd72bbb7aad52c4376cc5f','{"dns_resolve": true, "dns_lookup": false, "dns_brute": false, "registration": true, "web": true, "screenshot": false, "sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": null, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [], "priority": "normal"}','["crtsh"]','["P0", "P1", "P2"]','{}',NULL);
INSERT INTO runs_runtemplate VALUES('62b9d1233e1e55bfc615c8b1f68d2357','{"dns_resolve": false, "dns_lookup": false, "dns_brute": false, "screenshot": false, "sources": ["certspotter", "crtsh", "hackertarget", "urlscan", "virustotal"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [], "priority": "high"}','["certspotter", "crtsh", "hackertarget", "urlscan", "virustotal"]','["P0"]','{}',NULL);
INSERT INTO runs_runtemplate VALUES('cf1257a46f7aa2c98e594dd9789d7f65','{"dns_resolve": false, "dns_lookup": false, "dns_brute": false, "screenshot": false, "sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [], "priority": "normal"}','["crtsh"]','["P0"]','{}',NULL);
INSERT INTO runs_runtemplate VALUES('c92809ffaef8308f4601a397b2dad6fe','{"dns_resolve": false, "dns_lookup": false, "dns_brute": false, "screenshot": false, "sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolvers": [], "pages": [], "priority": "low"}','["crtsh"]','["P0"]','{}',NULL);
INSERT INTO runs_runtemplate VALUES('a5cbe8ef08c47f6c6abca744750d6cf9','{"filename": "", "contents": "zone", "sources": ["zone"], "activities": ["P0"]}','["zone"]','["P0"]','{}',NULL);
INSERT INTO runs_checkpoint VALUES(7,'certspotter','{"cursor": "11", "parts": [""], "part": 0, "pages": 1, "has_findings": true, "size": 0, "total": 0, "checksum": null, "shortfall": null}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_checkpoint VALUES(8,'certspotter','{"ended": true}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_checkpoint VALUES(9,'page:offices','{"finished": ["http://127.0.0.1:40279/offices"]}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_checkpoint VALUES(10,'page:offices','{"finished": ["http://127.0.0.1:40279/offices"]}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_checkpoint VALUES(11,'certspotter','{"cursor": "11", "parts": [""], "part": 0, "pages": 1, "has_findings": true, "size": 0, "total": 0, "checksum": null, "shortfall": null}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_checkpoint VALUES(12,'certspotter','{"ended": true}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_checkpoint VALUES(13,'page:offices','{"finished": ["http://127.0.0.1:40279/offices"]}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_checkpoint VALUES(14,'certspotter','{"cursor": "11", "parts": [""], "part": 0, "pages": 1, "has_findings": true, "size": 0, "total": 0, "checksum": null, "shortfall": null}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_checkpoint VALUES(15,'certspotter','{"ended": true}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_recipefailure VALUES(1,'ead77547-168b-4824-b066-f9cddc623bb5','127.0.0.1','jobs','selector-missing','The item selector ''ul.jobs li'' matched nothing.','2026-12-30 05:00:00.154663','2026-12-31 07:00:00.047062','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_pagesnapshot VALUES(1,'127.0.0.1','offices','http://127.0.0.1:40279/offices','aeccb2d15115860aee7f1009a0feee19',1,'<h1>Offices</h1><ul class="offices"><li><h3>Bern</h3><p>Marktgasse 1</p></li><li><h3>Leeds</h3><p>40 Canal Wharf</p></li><li><h3>Zürich</h3><p>Seeweg 3</p></li><li><h3>Oslo</h3><p>Kaigata 4</p></li></ul>','2026-12-31 07:00:00.043809','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_pagesnapshot VALUES(2,'127.0.0.1','jobs','http://127.0.0.1:40279/jobs','de79a5bff3dd1430b8e681512703cf23',1,'<h1>Jobs</h1><ul class="jobs"><li><h3>Night porter</h3></li></ul>','2026-12-17 07:00:00.041267',NULL);
INSERT INTO runs_pagesnapshot VALUES(3,'127.0.0.1','jobs','http://127.0.0.1:40279/jobs','de79a5bff3dd1430b8e681512703cf23',0,'<h1>Jobs</h1><ul class="vacancies"><li><h3>Night porter</h3></li></ul>','2026-12-31 07:00:00.045042','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(38,1,'run.queued',1,'2026-12-30 05:00:00.013471','{"priority": "normal"}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(39,1,'run.queued',1,'2026-12-30 05:00:00.013471','{"priority": "normal"}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(40,1,'run.queued',1,'2026-12-30 05:00:00.013471','{"priority": "normal"}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(41,1,'run.queued',1,'2026-12-30 05:00:00.013471','{"priority": "normal"}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(42,2,'run.started',1,'2026-12-30 05:00:00.025357','{"allowed_networks": ["127.0.0.1/32"]}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(43,3,'execution.started',1,'2026-12-30 05:00:00.108133','{"source": "certspotter"}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(44,4,'execution.started',1,'2026-12-30 05:00:00.108133','{"source": "crtsh"}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(45,5,'execution.started',1,'2026-12-30 05:00:00.108133','{"source": "hackertarget"}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(46,6,'findings.stored',1,'2026-12-30 05:00:00.108133','{"source": "crtsh", "count": 11}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(47,7,'execution.finished',1,'2026-12-30 05:00:00.108133','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(48,8,'findings.stored',1,'2026-12-30 05:00:00.108133','{"source": "hackertarget", "count": 22}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(49,9,'execution.finished',1,'2026-12-30 05:00:00.108133','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(50,10,'findings.stored',1,'2026-12-30 05:00:00.108133','{"source": "certspotter", "count": 11}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(51,11,'execution.finished',1,'2026-12-30 05:00:00.108133','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(52,12,'execution.started',1,'2026-12-30 05:00:00.108133','{"action": "dns-resolve"}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(53,13,'findings.stored',1,'2026-12-30 05:00:00.108133','{"action": "dns-resolve", "count": 21}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(54,14,'execution.finished',1,'2026-12-30 05:00:00.108133','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(55,15,'run.completed',1,'2026-12-30 05:00:00.108133','{"evidence_status": "complete", "result_count": 32, "error": null}','bc2abc19299d47feb1dab0977fd8c219');
INSERT INTO runs_runevent VALUES(56,2,'run.started',1,'2026-12-30 05:00:00.129710','{"allowed_networks": ["127.0.0.1/32"]}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(57,3,'execution.started',1,'2026-12-30 05:00:00.156094','{"action": "page:offices"}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(58,4,'page.fetched',1,'2026-12-30 05:00:00.156094','{"recipe": "offices", "url": "http://127.0.0.1:40279/offices", "status": 200, "depth": 0}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(59,5,'page.extracted',1,'2026-12-30 05:00:00.156094','{"recipe": "offices", "url": "http://127.0.0.1:40279/offices", "records": 4, "links": 0, "interpreted": false}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(60,6,'findings.stored',1,'2026-12-30 05:00:00.156094','{"action": "page:offices", "count": 4}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(61,7,'execution.finished',1,'2026-12-30 05:00:00.156094','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(62,8,'execution.started',1,'2026-12-30 05:00:00.156094','{"action": "page:jobs"}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(63,9,'page.fetched',1,'2026-12-30 05:00:00.156094','{"recipe": "jobs", "url": "http://127.0.0.1:40279/jobs", "status": 200, "depth": 0}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(64,10,'page.failed',1,'2026-12-30 05:00:00.156094','{"recipe": "jobs", "url": "http://127.0.0.1:40279/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(65,11,'execution.finished',1,'2026-12-30 05:00:00.156094','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(66,12,'run.completed',1,'2026-12-30 05:00:00.156094','{"evidence_status": "partial", "result_count": 4, "error": null}','03587df12f1e43e9bd85e92b79a3472f');
INSERT INTO runs_runevent VALUES(67,2,'run.started',1,'2026-12-30 05:00:00.173415','{"allowed_networks": ["127.0.0.1/32"]}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(68,3,'execution.started',1,'2026-12-30 05:00:00.188027','{"source": "crtsh"}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(69,4,'execution.started',1,'2026-12-30 05:00:00.188027','{"source": "urlscan"}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(70,5,'request.failed',1,'2026-12-30 05:00:00.188027','{"source": "urlscan", "url": "http://127.0.0.1:38935/urlscan/api/v1/search/", "status": 403, "reason": "access-denied", "detail": "urlscan.io denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(71,6,'execution.finished',1,'2026-12-30 05:00:00.188027','{"source": "urlscan", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "urlscan.io denied access (HTTP 403). If it takes a key, check the key."}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(72,7,'findings.stored',1,'2026-12-30 05:00:00.188027','{"source": "crtsh", "count": 10}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(73,8,'execution.finished',1,'2026-12-30 05:00:00.188027','{"source": "crtsh", "status": "completed", "result_count": 10, "stop_reason": null, "detail": ""}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(74,9,'run.completed',1,'2026-12-30 05:00:00.188027','{"evidence_status": "partial", "result_count": 10, "error": null}','81488cbafea14c3b9c57f52078282c5b');
INSERT INTO runs_runevent VALUES(75,2,'run.started',1,'2026-12-30 05:00:00.205449','{"allowed_networks": ["127.0.0.1/32"]}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(76,3,'execution.started',1,'2026-12-30 05:00:00.461644','{"source": "crtsh"}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(77,4,'findings.stored',1,'2026-12-30 05:00:00.461644','{"source": "crtsh", "count": 6}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(78,5,'execution.finished',1,'2026-12-30 05:00:00.461644','{"source": "crtsh", "status": "completed", "result_count": 6, "stop_reason": null, "detail": ""}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(79,6,'execution.started',1,'2026-12-30 05:00:00.461644','{"action": "registration"}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(80,7,'findings.stored',1,'2026-12-30 05:00:00.461644','{"action": "registration", "count": 1}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(81,8,'execution.finished',1,'2026-12-30 05:00:00.461644','{"action": "registration", "status": "completed", "result_count": 1, "stop_reason": null, "detail": ""}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(82,9,'execution.started',1,'2026-12-30 05:00:00.461644','{"action": "dns-resolve"}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(83,10,'findings.stored',1,'2026-12-30 05:00:00.461644','{"action": "dns-resolve", "count": 7}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(84,11,'execution.finished',1,'2026-12-30 05:00:00.461644','{"action": "dns-resolve", "status": "completed", "result_count": 7, "stop_reason": null, "detail": ""}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(85,12,'execution.started',1,'2026-12-30 05:00:00.461644','{"action": "web"}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(86,13,'findings.stored',1,'2026-12-30 05:00:00.461644','{"action": "web", "count": 3}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(87,14,'findings.stored',1,'2026-12-30 05:00:00.478838','{"action": "web", "count": 9}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(88,15,'execution.finished',1,'2026-12-30 05:00:00.478838','{"action": "web", "status": "completed", "result_count": 12, "stop_reason": null, "detail": ""}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(89,16,'run.completed',1,'2026-12-30 05:00:00.478838','{"evidence_status": "complete", "result_count": 15, "error": null}','40e5fd0742b1418392dcaa6ceb7f4567');
INSERT INTO runs_runevent VALUES(90,1,'run.queued',1,'2026-12-30 07:00:00.010727','{"priority": "normal"}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(91,1,'run.queued',1,'2026-12-30 07:00:00.010727','{"priority": "normal"}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(92,2,'run.started',1,'2026-12-30 07:00:00.020967','{"allowed_networks": ["127.0.0.1/32"]}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(93,3,'execution.started',1,'2026-12-30 07:00:00.049538','{"action": "page:offices"}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(94,4,'page.fetched',1,'2026-12-30 07:00:00.049538','{"recipe": "offices", "url": "http://127.0.0.1:40279/offices", "status": 200, "depth": 0}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(95,5,'page.extracted',1,'2026-12-30 07:00:00.049538','{"recipe": "offices", "url": "http://127.0.0.1:40279/offices", "records": 4, "links": 0, "interpreted": false}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(96,6,'findings.stored',1,'2026-12-30 07:00:00.049538','{"action": "page:offices", "count": 4}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(97,7,'execution.finished',1,'2026-12-30 07:00:00.049538','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(98,8,'execution.started',1,'2026-12-30 07:00:00.049538','{"action": "page:jobs"}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(99,9,'page.fetched',1,'2026-12-30 07:00:00.049538','{"recipe": "jobs", "url": "http://127.0.0.1:40279/jobs", "status": 200, "depth": 0}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(100,10,'page.failed',1,'2026-12-30 07:00:00.049538','{"recipe": "jobs", "url": "http://127.0.0.1:40279/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(101,11,'execution.finished',1,'2026-12-30 07:00:00.049538','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(102,12,'run.completed',1,'2026-12-30 07:00:00.049538','{"evidence_status": "partial", "result_count": 4, "error": null}','43516df809184bac8f295ad952a2b6c2');
INSERT INTO runs_runevent VALUES(103,2,'run.started',1,'2026-12-30 07:00:00.066311','{"allowed_networks": ["127.0.0.1/32"]}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(104,3,'execution.started',1,'2026-12-30 07:00:00.327544','{"source": "crtsh"}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(105,4,'findings.stored',1,'2026-12-30 07:00:00.327544','{"source": "crtsh", "count": 6}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(106,5,'execution.finished',1,'2026-12-30 07:00:00.327544','{"source": "crtsh", "status": "completed", "result_count": 6, "stop_reason": null, "detail": ""}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(107,6,'execution.started',1,'2026-12-30 07:00:00.327544','{"action": "registration"}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(108,7,'findings.stored',1,'2026-12-30 07:00:00.327544','{"action": "registration", "count": 1}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(109,8,'execution.finished',1,'2026-12-30 07:00:00.327544','{"action": "registration", "status": "completed", "result_count": 1, "stop_reason": null, "detail": ""}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(110,9,'execution.started',1,'2026-12-30 07:00:00.327544','{"action": "dns-resolve"}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(111,10,'findings.stored',1,'2026-12-30 07:00:00.327544','{"action": "dns-resolve", "count": 7}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(112,11,'execution.finished',1,'2026-12-30 07:00:00.327544','{"action": "dns-resolve", "status": "completed", "result_count": 7, "stop_reason": null, "detail": ""}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(113,12,'execution.started',1,'2026-12-30 07:00:00.327544','{"action": "web"}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(114,13,'findings.stored',1,'2026-12-30 07:00:00.327544','{"action": "web", "count": 12}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(115,14,'execution.finished',1,'2026-12-30 07:00:00.330575','{"action": "web", "status": "completed", "result_count": 12, "stop_reason": null, "detail": ""}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(116,15,'run.completed',1,'2026-12-30 07:00:00.330575','{"evidence_status": "complete", "result_count": 15, "error": null}','aff2ff4553474e14b8ccc85e482e0f87');
INSERT INTO runs_runevent VALUES(117,1,'run.queued',1,'2026-12-31 05:00:00.008604','{"priority": "normal"}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(118,2,'run.started',1,'2026-12-31 05:00:00.018370','{"allowed_networks": ["127.0.0.1/32"]}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(119,3,'execution.started',1,'2026-12-31 05:00:00.104389','{"source": "certspotter"}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(120,4,'execution.started',1,'2026-12-31 05:00:00.104389','{"source": "crtsh"}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(121,5,'execution.started',1,'2026-12-31 05:00:00.104389','{"source": "hackertarget"}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(122,6,'findings.stored',1,'2026-12-31 05:00:00.104389','{"source": "crtsh", "count": 11}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(123,7,'execution.finished',1,'2026-12-31 05:00:00.104389','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(124,8,'findings.stored',1,'2026-12-31 05:00:00.104389','{"source": "hackertarget", "count": 22}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(125,9,'execution.finished',1,'2026-12-31 05:00:00.104389','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(126,10,'findings.stored',1,'2026-12-31 05:00:00.104389','{"source": "certspotter", "count": 11}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(127,11,'execution.finished',1,'2026-12-31 05:00:00.104389','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(128,12,'execution.started',1,'2026-12-31 05:00:00.104389','{"action": "dns-resolve"}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(129,13,'findings.stored',1,'2026-12-31 05:00:00.104389','{"action": "dns-resolve", "count": 21}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(130,14,'execution.finished',1,'2026-12-31 05:00:00.104389','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(131,15,'run.completed',1,'2026-12-31 05:00:00.104389','{"evidence_status": "complete", "result_count": 32, "error": null}','2e19b07c5fc94c0a840b46b720563e24');
INSERT INTO runs_runevent VALUES(132,1,'run.queued',1,'2026-12-31 06:00:00.008232','{"priority": "normal"}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(133,2,'run.started',1,'2026-12-31 06:00:00.017551','{"allowed_networks": ["127.0.0.1/32"]}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(134,3,'execution.started',1,'2026-12-31 06:00:00.036521','{"source": "crtsh"}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(135,4,'execution.started',1,'2026-12-31 06:00:00.036521','{"source": "urlscan"}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(136,5,'findings.stored',1,'2026-12-31 06:00:00.036521','{"source": "crtsh", "count": 10}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(137,6,'execution.finished',1,'2026-12-31 06:00:00.036521','{"source": "crtsh", "status": "completed", "result_count": 10, "stop_reason": null, "detail": ""}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(138,7,'request.failed',1,'2026-12-31 06:00:00.036521','{"source": "urlscan", "url": "http://127.0.0.1:38935/urlscan/api/v1/search/", "status": 403, "reason": "access-denied", "detail": "urlscan.io denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(139,8,'execution.finished',1,'2026-12-31 06:00:00.036521','{"source": "urlscan", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "urlscan.io denied access (HTTP 403). If it takes a key, check the key."}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(140,9,'run.completed',1,'2026-12-31 06:00:00.036521','{"evidence_status": "partial", "result_count": 10, "error": null}','7813d7498f9746fa8ae291d6ce6319a1');
INSERT INTO runs_runevent VALUES(141,1,'run.queued',1,'2026-12-31 07:00:00.010123','{"priority": "normal"}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(142,1,'run.queued',1,'2026-12-31 07:00:00.010123','{"priority": "normal"}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(143,2,'run.started',1,'2026-12-31 07:00:00.020215','{"allowed_networks": ["127.0.0.1/32"]}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(144,3,'execution.started',1,'2026-12-31 07:00:00.048327','{"action": "page:offices"}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(145,4,'page.fetched',1,'2026-12-31 07:00:00.048327','{"recipe": "offices", "url": "http://127.0.0.1:40279/offices", "status": 200, "depth": 0}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(146,5,'page.extracted',1,'2026-12-31 07:00:00.048327','{"recipe": "offices", "url": "http://127.0.0.1:40279/offices", "records": 4, "links": 0, "interpreted": false}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(147,6,'findings.stored',1,'2026-12-31 07:00:00.048327','{"action": "page:offices", "count": 4}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(148,7,'execution.finished',1,'2026-12-31 07:00:00.048327','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(149,8,'execution.started',1,'2026-12-31 07:00:00.048327','{"action": "page:jobs"}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(150,9,'page.fetched',1,'2026-12-31 07:00:00.048327','{"recipe": "jobs", "url": "http://127.0.0.1:40279/jobs", "status": 200, "depth": 0}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(151,10,'page.failed',1,'2026-12-31 07:00:00.048327','{"recipe": "jobs", "url": "http://127.0.0.1:40279/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(152,11,'execution.finished',1,'2026-12-31 07:00:00.048327','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(153,12,'run.completed',1,'2026-12-31 07:00:00.048327','{"evidence_status": "partial", "result_count": 4, "error": null}','a673bcaa2e334968a44756a27ec9fd06');
INSERT INTO runs_runevent VALUES(154,2,'run.started',1,'2026-12-31 07:00:00.064231','{"allowed_networks": ["127.0.0.1/32"]}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(155,3,'execution.started',1,'2026-12-31 07:00:00.316039','{"source": "crtsh"}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(156,4,'findings.stored',1,'2026-12-31 07:00:00.316039','{"source": "crtsh", "count": 6}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(157,5,'execution.finished',1,'2026-12-31 07:00:00.316039','{"source": "crtsh", "status": "completed", "result_count": 6, "stop_reason": null, "detail": ""}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(158,6,'execution.started',1,'2026-12-31 07:00:00.316039','{"action": "registration"}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(159,7,'findings.stored',1,'2026-12-31 07:00:00.316039','{"action": "registration", "count": 1}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(160,8,'execution.finished',1,'2026-12-31 07:00:00.316039','{"action": "registration", "status": "completed", "result_count": 1, "stop_reason": null, "detail": ""}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(161,9,'execution.started',1,'2026-12-31 07:00:00.316039','{"action": "dns-resolve"}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(162,10,'findings.stored',1,'2026-12-31 07:00:00.316039','{"action": "dns-resolve", "count": 7}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(163,11,'execution.finished',1,'2026-12-31 07:00:00.316039','{"action": "dns-resolve", "status": "completed", "result_count": 7, "stop_reason": null, "detail": ""}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(164,12,'execution.started',1,'2026-12-31 07:00:00.316039','{"action": "web"}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(165,13,'findings.stored',1,'2026-12-31 07:00:00.316039','{"action": "web", "count": 12}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(166,14,'execution.finished',1,'2026-12-31 07:00:00.319229','{"action": "web", "status": "completed", "result_count": 12, "stop_reason": null, "detail": ""}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(167,15,'run.completed',1,'2026-12-31 07:00:00.319229','{"evidence_status": "complete", "result_count": 15, "error": null}','365f51f876b643a4b8183d4e11bc67fc');
INSERT INTO runs_runevent VALUES(168,1,'run.queued',1,'2026-12-31 07:00:00.404785','{"priority": "high"}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(169,2,'run.started',1,'2026-12-31 07:00:00.411898','{"allowed_networks": ["127.0.0.1/32"]}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(170,3,'execution.started',1,'2026-12-31 07:00:00.440571','{"source": "certspotter"}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(171,4,'execution.started',1,'2026-12-31 07:00:00.440571','{"source": "crtsh"}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(172,5,'execution.started',1,'2026-12-31 07:00:00.440571','{"source": "hackertarget"}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(173,6,'findings.stored',1,'2026-12-31 07:00:00.440571','{"source": "crtsh", "count": 11}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(174,7,'execution.finished',1,'2026-12-31 07:00:00.440571','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(175,8,'execution.started',1,'2026-12-31 07:00:00.440571','{"source": "urlscan"}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(176,9,'findings.stored',1,'2026-12-31 07:00:00.440571','{"source": "certspotter", "count": 11}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(177,10,'execution.finished',1,'2026-12-31 07:00:00.440571','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(178,11,'execution.started',1,'2026-12-31 07:00:00.440571','{"source": "virustotal"}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(179,12,'execution.finished',1,'2026-12-31 07:00:00.440571','{"source": "virustotal", "status": "skipped", "result_count": 0, "stop_reason": "missing-credentials", "detail": "No key is set. Get a key from VirusTotal, and have an administrator enter it on the Sources page, or set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart."}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(180,13,'findings.stored',1,'2026-12-31 07:00:00.440571','{"source": "hackertarget", "count": 22}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(181,14,'execution.finished',1,'2026-12-31 07:00:00.440571','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(182,15,'request.failed',1,'2026-12-31 07:00:00.440571','{"source": "urlscan", "url": "http://127.0.0.1:38935/urlscan/api/v1/search/", "status": 403, "reason": "access-denied", "detail": "urlscan.io denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(183,16,'execution.finished',1,'2026-12-31 07:00:00.440571','{"source": "urlscan", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "urlscan.io denied access (HTTP 403). If it takes a key, check the key."}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(184,17,'run.completed',1,'2026-12-31 07:00:00.440571','{"evidence_status": "partial", "result_count": 22, "error": null}','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO runs_runevent VALUES(185,1,'run.queued',1,'2026-12-31 09:10:45.043358','{"priority": "normal"}','dc9b891a9acc40a9b861aa3e44f3f546');
INSERT INTO runs_runevent VALUES(186,2,'run.started',1,'2026-12-31 09:10:45.116748','{"allowed_networks": ["127.0.0.1/32"]}','dc9b891a9acc40a9b861aa3e44f3f546');
INSERT INTO runs_runevent VALUES(187,3,'execution.started',1,'2026-12-31 09:10:45.144302','{"source": "crtsh"}','dc9b891a9acc40a9b861aa3e44f3f546');
INSERT INTO runs_runevent VALUES(188,4,'request.failed',1,'2026-12-31 09:10:45.144302','{"source": "crtsh", "url": "http://127.0.0.1:38935/crtsh/", "status": 429, "reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429).", "attempt": 1}','dc9b891a9acc40a9b861aa3e44f3f546');
INSERT INTO runs_runevent VALUES(189,5,'execution.finished',1,'2026-12-31 09:10:45.144302','{"source": "crtsh", "status": "rate-limited", "result_count": 0, "stop_reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429)."}','dc9b891a9acc40a9b861aa3e44f3f546');
INSERT INTO runs_runevent VALUES(190,6,'run.completed',1,'2026-12-31 09:10:45.144302','{"evidence_status": "partial", "result_count": 0, "error": null}','dc9b891a9acc40a9b861aa3e44f3f546');
INSERT INTO runs_runevent VALUES(191,1,'run.queued',1,'2026-12-31 09:10:45.158121','{"priority": "low"}','7918d427b6c45fa4b9ea5b509d9d4322');
INSERT INTO runs_runevent VALUES(192,2,'run.held',1,'2026-12-31 09:10:45.160222','{"source": "crtsh"}','7918d427b6c45fa4b9ea5b509d9d4322');
INSERT INTO runs_runevent VALUES(193,1,'run.imported',1,'2026-12-31 09:10:45.191579','{"filename": ""}','5f039c92be884f3594bac13672a79e9b');
INSERT INTO runs_runevent VALUES(194,2,'run.completed',1,'2026-12-31 09:10:45.191579','{"evidence_status": "complete", "result_count": 2, "error": null}','5f039c92be884f3594bac13672a79e9b');
INSERT INTO runs_run VALUES('bc2abc19299d47feb1dab0977fd8c219','larkfield.example','local',0,NULL,'','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6',1,1,'',NULL,'',NULL,'completed','','2026-12-30 05:00:00.013471','2026-12-30 05:00:00.024849',NULL,'2026-12-30 05:00:00.107803',15,'complete',32,'[]',2,1,'41380c9705d6b8a964d337bbf8b13890',NULL);
INSERT INTO runs_run VALUES('03587df12f1e43e9bd85e92b79a3472f','127.0.0.1','local',0,NULL,'','78cad106-7ea3-43c5-b09a-dcb8a4aecaa0','ead77547-168b-4824-b066-f9cddc623bb5',1,1,'',NULL,'',NULL,'completed','','2026-12-30 05:00:00.013471','2026-12-30 05:00:00.129150',NULL,'2026-12-30 05:00:00.155746',12,'partial',4,'[]',2,2,'a8f599c0e3105f720ac607213c6552c4',NULL);
INSERT INTO runs_run VALUES('81488cbafea14c3b9c57f52078282c5b','alder.example','local',0,NULL,'','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835',1,1,'',NULL,'',NULL,'completed','','2026-12-30 05:00:00.013471','2026-12-30 05:00:00.172829',NULL,'2026-12-30 05:00:00.187690',9,'partial',10,'[]',2,NULL,'592d6c0dd0fdd3f2aa8a772f575be6b2',NULL);
INSERT INTO runs_run VALUES('40e5fd0742b1418392dcaa6ceb7f4567','larkfield-cloud.example','local',0,NULL,'','821df510-e736-4561-9e37-be727b3c75bd','b3eab433-7afd-4304-90a7-8dedc3095de4',1,1,'',NULL,'',NULL,'completed','','2026-12-30 05:00:00.013471','2026-12-30 05:00:00.204917',NULL,'2026-12-30 05:00:00.478406',16,'complete',15,'[]',1,4,'49f2dbc2c8cd72bbb7aad52c4376cc5f',NULL);
INSERT INTO runs_run VALUES('43516df809184bac8f295ad952a2b6c2','127.0.0.1','local',0,NULL,'','f389c4ca-85ab-46c4-9096-6d6b8ab2400c','ead77547-168b-4824-b066-f9cddc623bb5',1,1,'',NULL,'',NULL,'completed','','2026-12-30 07:00:00.010727','2026-12-30 07:00:00.020458',NULL,'2026-12-30 07:00:00.049184',12,'partial',4,'[]',3,2,'a8f599c0e3105f720ac607213c6552c4',NULL);
INSERT INTO runs_run VALUES('aff2ff4553474e14b8ccc85e482e0f87','larkfield-cloud.example','local',0,NULL,'','547405f3-6eef-43da-98b6-4cfd6e4d7151','b3eab433-7afd-4304-90a7-8dedc3095de4',1,1,'',NULL,'',NULL,'completed','','2026-12-30 07:00:00.010727','2026-12-30 07:00:00.065759',NULL,'2026-12-30 07:00:00.330187',15,'complete',15,'[]',2,4,'49f2dbc2c8cd72bbb7aad52c4376cc5f',NULL);
INSERT INTO runs_run VALUES('2e19b07c5fc94c0a840b46b720563e24','larkfield.example','local',0,NULL,'','58d10acf-0732-4595-acb6-4f2d37628787','52641349-aa8c-4137-9128-7747b454d9f6',1,1,'',NULL,'',NULL,'completed','','2026-12-31 05:00:00.008604','2026-12-31 05:00:00.017854',NULL,'2026-12-31 05:00:00.104050',15,'complete',32,'[]',3,1,'41380c9705d6b8a964d337bbf8b13890',NULL);
INSERT INTO runs_run VALUES('7813d7498f9746fa8ae291d6ce6319a1','alder.example','local',0,NULL,'','12d29fe8-90b2-46cc-bbee-b817490ebb70','dbb8c58a-1d07-475b-95fa-108cc97ef835',1,1,'',NULL,'',NULL,'completed','','2026-12-31 06:00:00.008232','2026-12-31 06:00:00.016929',NULL,'2026-12-31 06:00:00.036187',9,'partial',10,'[]',3,NULL,'592d6c0dd0fdd3f2aa8a772f575be6b2',NULL);
INSERT INTO runs_run VALUES('a673bcaa2e334968a44756a27ec9fd06','127.0.0.1','local',0,NULL,'','bb3bb22e-71a1-4118-9023-b7ef22d484cf','ead77547-168b-4824-b066-f9cddc623bb5',1,1,'',NULL,'',NULL,'completed','','2026-12-31 07:00:00.010123','2026-12-31 07:00:00.019640',NULL,'2026-12-31 07:00:00.047959',12,'partial',4,'[]',4,2,'a8f599c0e3105f720ac607213c6552c4',NULL);
INSERT INTO runs_run VALUES('365f51f876b643a4b8183d4e11bc67fc','larkfield-cloud.example','local',0,NULL,'','614c79f0-1aa4-4f7e-9d7b-21d81663b4b1','b3eab433-7afd-4304-90a7-8dedc3095de4',1,1,'',NULL,'',NULL,'completed','','2026-12-31 07:00:00.010123','2026-12-31 07:00:00.063673',NULL,'2026-12-31 07:00:00.318853',15,'complete',15,'[]',3,4,'49f2dbc2c8cd72bbb7aad52c4376cc5f',NULL);
INSERT INTO runs_run VALUES('3157a03cc8ef4e7eaeb49567fb2a1396','larkfield.example','local',0,NULL,'','','',2,1,'',NULL,'',NULL,'completed','','2026-12-31 07:00:00.404785','2026-12-31 07:00:00.411391',NULL,'2026-12-31 07:00:00.440244',17,'partial',22,'[]',4,NULL,'62b9d1233e1e55bfc615c8b1f68d2357',NULL);
INSERT INTO runs_run VALUES('dc9b891a9acc40a9b861aa3e44f3f546','parked.example','local',0,NULL,'','93fb6669-568d-40bd-afba-826b7b8799ad','96c161b7-78b5-46c3-b807-450c97d5d6b9',1,1,'',NULL,'',NULL,'completed','','2026-12-31 09:10:45.043358','2026-12-31 09:10:45.114551',NULL,'2026-12-31 09:10:45.143866',6,'partial',0,'[]',1,NULL,'cf1257a46f7aa2c98e594dd9789d7f65',NULL);
INSERT INTO runs_run VALUES('7918d427b6c45fa4b9ea5b509d9d4322','parked.example','local',0,'dc9b891a9acc40a9b861aa3e44f3f546','','93fb6669-568d-40bd-afba-826b7b8799ad','96c161b7-78b5-46c3-b807-450c97d5d6b9',0,0,'crtsh',NULL,'',NULL,'queued','','2026-12-31 09:10:45.158121',NULL,NULL,NULL,2,'',0,'[]',NULL,NULL,'c92809ffaef8308f4601a397b2dad6fe',NULL);
INSERT INTO runs_run VALUES('5f039c92be884f3594bac13672a79e9b','larkfield.example','imported',0,NULL,'','','',1,0,'',NULL,'',NULL,'completed','','2026-12-31 09:10:45.190828','2026-12-31 09:10:45.183585',NULL,'2026-12-31 09:10:45.183585',2,'complete',2,'[]',5,NULL,'a5cbe8ef08c47f6c6abca744750d6cf9',NULL);
INSERT INTO runs_screenshot VALUES(1,'www.larkfield.example','https://www.larkfield.example/',4,'0000000000000000000000000000000000000000000000000000000000000000','2026-12-31 07:00:00.440244',X'89504E47','3157a03cc8ef4e7eaeb49567fb2a1396');
INSERT INTO allowances_provider VALUES('certspotter','48192372',1.79870824268498706813e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[7.0, 1.2, 4.0, 0.8, 4.1, 0.7, 4.5, 1.4]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('crtsh','7cb24014',1.79870824517501592641e+09,'[]',1.0,0.0,1.79870824513800144192e+09,1.79871184513800144192e+09,1,0,'[]',0,'[4.4, 4.1, 1.8, 3.9, 2.8, 3.1, 4.1, 4.5, 2.8, 2.7]','[true, true, true, true, true, true, true, true, true, true, false]','crt.sh is being asked too often (HTTP 429).','2026-12-31 09:10:45.175927');
INSERT INTO allowances_provider VALUES('hackertarget','40559d9f',1.79870824268599295613e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[5.3, 2.1, 4.2, 3.0]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('urlscan','ee341aa4',1.79870824268699884412e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[2.1, 0.9, 1.7, 1.4, 0.9]','[true, false, false, false]','urlscan.io denied access (HTTP 403). If it takes a key, check the key.','2026-12-31 07:00:00.455113');
INSERT INTO allowances_provider VALUES('host:127.0.0.1','',1.79870824256798934933e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[2.7, 0.6, 0.9, 0.5, 2.6, 0.6, 1.0, 0.5, 1.0, 2.8, 0.7, 1.0, 0.5, 2.7, 0.7, 1.0, 0.5, 1.1]','[]','',NULL);
INSERT INTO allowances_requesttotal VALUES(1,'certspotter','answered',200,8,2.37157480005407705903e-02);
INSERT INTO allowances_requesttotal VALUES(2,'crtsh','answered',200,10,3.39825199998813332058e-02);
INSERT INTO allowances_requesttotal VALUES(3,'hackertarget','answered',200,4,1.4671001000351679977e-02);
INSERT INTO allowances_requesttotal VALUES(4,'urlscan','answered',200,2,2.98808299976371927186e-03);
INSERT INTO allowances_requesttotal VALUES(5,'sites','answered',200,10,6.77444300072238547727e-03);
INSERT INTO allowances_requesttotal VALUES(6,'sites','answered',404,8,1.46578960002443636767e-02);
INSERT INTO allowances_requesttotal VALUES(7,'urlscan','answered',403,3,3.95096900001590256579e-03);
INSERT INTO allowances_requesttotal VALUES(8,'crtsh','throttled',429,1,5.87293200032945605926e-03);
INSERT INTO allowances_hold VALUES('7918d427b6c45fa4b9ea5b509d9d4322','crtsh','1970-01-01 00:00:00',0,0.0,'parked.example');
INSERT INTO inventory_targetcheckpoint VALUES('127.0.0.1',3,1,X'789CE5954D6F9C301086FF0AE2D896C48081658F3DF5D0F4D29EBA8D903FC6BB6EBCB0B24DA234CA7FEFD80BFB11E5B052D44354092166185E338FC7334FE9CE0E7214605DBA4C9ED21D5BC3F2F7C0F796D2FD1AECCEEADEA39DAAAAC909A1B2AD0417B9E2E9A72405A9BD1E7A7C4DD0E2CC81D13D84CF57A918B63B031E421C4A495473E92D1A0FDA638CEB0615E33E44E71CDDB1B058DEB40D6DC9820459C33C38DFD931AC93B6E5A26D246B3355893AA35456599B17245B08A16A5E5465494858528CBE739BC1FA4E87EF566111398CDC83EC9CEE054C3F7DF4FD995D1698EC98B2E036E8F1768467F4463883525AC0AB7C24075209D11439975029F8AFF80440DA637A6A4263F77FF4CAEFCA3EE4DF8FC644293158197906096E587F878662C6414001FC3476AD9DB76C223A793107C9663B6830E7C047C4AB493EA41BAA7A997CD3EB8D4F769835D8E0DD610E80DB878F0529EA2C2FB2BC4948B32404AF2B4229CDE9C7685C18737E8856A799EFAF98DAED73881CAD093BB6F17EB7BCBECE8BE60AE5AEF2252545D35E4789581B60F68452AFBD099B909EE511E04F30E60A4B67CFF18EFB7BCA632AE465F2196CFF4F511C8FCC5B68CC2AE74084F68FE1A339092C0F80781A6F98BDF3EB500B49FE46425F01A47BF7880E591C1915C98D3626F982B73722FAF96B244409ABC5E6DD837A91CB11D77780075827E5A5AC62DBDE301C126E6EB09E19A3616A4E9776EA4B102E145312EA32CB49CB508BF2AC6D5195D0B259548A35A4CCE34062B2692ADA6479BDE0195D1434E3A4AE33D50A29455D949C571897B72DCEB16226BBBFE8FE21E6B585ED601F2337ECE71D583BD84317DF30D761050CE61EE449339FFAF76317DEB3DE3D803D7B3FF6B3334C0E37CF1F50A81E0323C2434C9C2CD3361826EE707ECE31E7C3F204E08FD701C6F16E076E607BD82AB8C70ADE5BCF7F0111649D67');
INSERT INTO inventory_targetcheckpoint VALUES('alder.example',3,1,X'789CDD57CD6EA4300C7E958AE3EE320586DFDEF619766FA30A99C4CC440D0125A1B3DDAAEFBE4E06DA994EABF6B03D301242D8388E3FDB317C8FC1A07B3E32D426B8B97A0C98B666E79F5AA1B6A8072D942539087E5C05C88515BD223122A901835228740B3701EBBB41A24567474B39AD36C12D097B61C9C6D47DEBEDBE79E56C5D83731E17559196451239B7122C1A5BEBD1ED13E42CCDD749CEC3A2CACB304528C326410879D160DE028B63F45BB2D1D666D76B5B0BB76EE336E1FDD858E4B5118AE114F48BEEEFACD208BC8656A3076EF5884FA41DB5340CD417A662017970891096B0B5531EF421A237C2E5CA8157A394DE15EB35F71DE55C3412D41D092D48832E0FD81CDB6E85B11AA6744E5AC2C061969D0F3006ADCFEF261083831A57C92A5A25AB75EAA451B15E51801D7227265192877112C6C55594DF44115DAB288DA32AFFEE854FDA3C1EF5C1E618EFE1F2806E29BC43D453EC733704A77A77A7726C9C4BB7FDCEDAC1DC5C5FEFF7FB15488E7A857FC0B5C3F5B2F130AE968D67D71BABA0F3E7A903214FD138ED4087046918FC4F20F3E47D17C6C950FA12B06795BB30ACA773235E670B6BCC57F1E7F9B2E38F173EB8256E813D2C7BD6BD820483B8283CE7E37B69808EE7F35B0D7761231A8C7221FEFC95A7D921DA85D6EAECAFEEC20A758CF56C6A5C18D6D3EF56B2A8EF9667993B20026B663E68414A811397FA2CB1FC0C3EACA2B2E1290F81AF7998AEDB222C8BAA0DB3282B93344EB0295B67C79BA664590961CCA3224C8BAC09ABAC25312A19AB0A6C4BFF6B165715612F67EC872B237D4C4F1E58875DAF1F3C3725FE59A3D6BD7E669D3B3035F5602FEFA9422FE473E29B0FB57B0FCAEC519FBC1FD5AC744CD7CC7C195BF2EE0D7D0E9F6D3C133ECACEEF77B32381DD09B57D9BFA7FECE1C99FA9BE91D83D5712EFE9841DA4A77F3D54D74D');
INSERT INTO inventory_targetcheckpoint VALUES('larkfield.example',3,1,X'789CED59DF6FA34610FE57108F6D412C607E9CD487E8AABE5D55F5FA50C98AD0C00E06650D6859C74923FFEF9D5D2021C9E5E2BB3A0F5C2C618B1D86D9996FBE6FD7D9DCD99D6CF9AE40D9DB1FAC3B9B6E54DFB54AA134E3B26E36283B59378AC6B6FD8B6523AF55DD3634F46894438FA26E50BFBEB68B76DB0954A8FDE8554E6FF7F6250DF6B5229F3E6B4BE3F793314EDE19E8E02C4EE33009224F8715A0B05799DCE9796C08210C8B3876528812278C92C801083C270F0216415EFA31723D65B153595FB55265B57E6FAD27E1ED2E57C8B3BE6E0A1C937EB0FD3B992402CFA094D85764517287071D90D0A8CE409063D33B646AC535BE251C75B7103C2A28AE482A2037A8DE3D3F3420B5A2F2CA110A3964F485748947C6E7F9935E81DAE987F6C8339328704EC37E448DA5BEEBB9BECBBC019606B638A5BFAF052F40721A97207AD49341B321C8373353057D761F7F489FACCD0D6FB7509BDC742EDB7A9CD21B3A527109FB6616460055D81A53B313C2A44FB8DC8EAF2048519B15D4A4B6699BB175DEC12058B4920F38FCF1D914D6F4CC25685CDD4B53DAA77F86823D6B7BE3526AE2E1D1C78B8B29F0E73F7F376ED7BFF65DC92C0784302EBF7DBAF8EBA371D2F3E5029AAB59F27BCC1FF296B8A97B256164EA544DD51278E358C7000244992618919285A589BB62D40ACF8DF5B8235891C84FB7BEE7470EF31D165BDEEA83E7D1E58671E447F1CF6670A4CFDD9355673DE7CB709992749143DE63F693D4ECC776FD4DE8ACEDAAED95A18EE6106F5C01F2AAAC5170176F402BEDADEA79BCBBBE58CF6CE3F99ACF91E83C5FAD5E07F2FB053A23C52389D26AB84157A37D4FE4E528F635424D8A18572716BD1581BEB991DFA188FD7E7F56C40915F1236C59DF2880A5D1FF49FA61BADC025894B8CCF5570BDB929F74C00B97DB8181420BC37FBE0140579F3780D36F00FEFBD900C2C5C977CE7F811B286ECF1238BD04C2F7230192FBB27680A73BF0C2D29F0BD89C979CE57B4AF9DEFFACFC41056CCAAA28EFA1663D542028D878E675ECC1EA31AC0AB14878188013AC2842E8C5142BF0B813277E005154F825377E2B3F0A5910A634535238744BB3333F71E2388CF37015F2B4D4070D2C4D63DF0BA7A60F175B0D77A6B02D6E5B796BCE1B895E194AD90EFFEE39BCD899F158F036D38FA1E9F72871DEE25D3319F541EFD4328E2505378E06C27B1FD38419387FBF088E20560FD4593F3FF97E3DC2C188BCCD056EC7CE75B2BE0685CEC8E9AFAF0FA76CF3113E0301831753B2087D4B55688D45586311D65C92AE9E6CFC30D36FBCA635EE0D889B277E9C4469EE4498A7CE0A3CDF49394B9D9C0362CCE3000AFD772723D7B6C3C604FEDFC55D5E1EFE03FB190413');
INSERT INTO inventory_tally VALUES(1,'larkfield.example','a4a44c779a684686aa30b3316abf27ed','4ec8d43a-3530-4076-a30d-7823a66c2fd0','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-17 05:00:00.476267',1997204,0,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(2,'alder.example','6c46326d79684ea8b2ead7be6fac11ee','e908bd4d-ad3d-43f7-879f-50582412eb8f','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-17 06:00:00.041096',1997208,0,0,0,0,5,11,0);
INSERT INTO inventory_tally VALUES(3,'127.0.0.1','93897da9f5c644d591208ccf6b253300','8fafde63-109a-444b-99c6-043785fa7031','ead77547-168b-4824-b066-f9cddc623bb5','2026-12-17 07:00:00.044414',1997212,0,0,0,0,4,0,0);
INSERT INTO inventory_tally VALUES(4,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803',1998452,18,1,0,0,33,0,0);
INSERT INTO inventory_tally VALUES(5,'127.0.0.1','03587df12f1e43e9bd85e92b79a3472f','78cad106-7ea3-43c5-b09a-dcb8a4aecaa0','ead77547-168b-4824-b066-f9cddc623bb5','2026-12-30 05:00:00.155746',1998452,1,1,0,0,5,0,0);
INSERT INTO inventory_tally VALUES(6,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690',1998452,6,0,0,0,11,11,0);
INSERT INTO inventory_tally VALUES(7,'larkfield-cloud.example','40e5fd0742b1418392dcaa6ceb7f4567','821df510-e736-4561-9e37-be727b3c75bd','b3eab433-7afd-4304-90a7-8dedc3095de4','2026-12-30 05:00:00.478406',1998452,0,0,0,0,7,0,0);
INSERT INTO inventory_tally VALUES(8,'larkfield.example','2e19b07c5fc94c0a840b46b720563e24','58d10acf-0732-4595-acb6-4f2d37628787','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-31 05:00:00.104050',1998548,0,0,1,0,32,0,1);
INSERT INTO inventory_tally VALUES(9,'alder.example','7813d7498f9746fa8ae291d6ce6319a1','12d29fe8-90b2-46cc-bbee-b817490ebb70','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-31 06:00:00.036187',1998552,0,0,1,0,10,11,1);
INSERT INTO inventory_tally VALUES(10,'larkfield.example','5f039c92be884f3594bac13672a79e9b','','','2026-12-31 09:10:45.183585',1998564,0,0,0,0,33,0,1);
DELETE FROM inventory_search_data;
INSERT INTO inventory_search_data VALUES(1,X'468A1B');
INSERT INTO inventory_search_data VALUES(10,X'000000000109090009010101020101030101040101050101060101070101080101090101');
INSERT INTO inventory_search_data VALUES(137438953473,X'0000026F04300A31390101010101020265640201032E302E01020201010101010101010202312E040A0301300203020107030131090301320109030134030801030136040A0202322E0102020101010101010101030135040A020234340D02023531020D0202370A02020263640202026578010101010102026C61010101010102027465020103302E320102020101010101010101030137020D0202302E020D0103312E31020D030132040A0202300A05030130020D0301340802023136090202320A010202340A030301390C02023638040A0202393201020101010101010101010101030138020D0103322E3001020201010101010101010301310102010101010101010101020301340D0202350A04010335312E020D010336382E040A0103370A65020103382E31040A030135020D010339322E010201010101010101010101010202382E020D0103616379030202696C0402026D70010101010102027069010202726B0101010101010363646E020202792E030103642E650101010101020267650202026E2E020103650A31010101010102022E63020202646702020267610302026C6401010101010202737402020278610101010101010366696501010101010103676163030202652E020103692E6C010202656C010101010102026C2E0401036B6669010101010101036C2E6C040202617201010101010202642E01010101010202650A01010101010301670301036D6169040202706C010101010101036E2E6C0203017402010370692E0102026C6501010101010103726B660101010101010373740A020103746573020103772E6C050202772E0503017705010378616D01010101010103792E6C03040A05100608040506050F0505060505090905100506070505050405050504061105100F040507070607051206060509050906050A05050A0505050905090A06050609050A06090909040609060406090A06060605040A');
INSERT INTO inventory_search_data VALUES(274877906945,X'0000022B04302E302E1601010101020231311603013317030136180202322E160101010103013119020233341A0202616C11010101010601010101020265781101010101060101010101032F2F611B0301631C03016C1D03016D1E0301771F020261701B020263641C02026C651D02026D611E020277771F0103302E321601010101010331313416020233351702023636180202393216010101010103322E301601010101030131160101030132190301331A0202313419010334353010010335303010010336343510010339322E160101010101033A2F2F1B010101010103616379130A0202696C140A02026C641101010101060101010102026D701101010101060101010102027069110A0202733610010363646E120A0202792E130A01036465721101010101060101010102026E2E120A0103656761130A0202722E1101010101060101010102027861110101010106010101010103676163130A01036874741B010101010103692E61110A02026C2E140A01036C2E61140A02026465110101010106010101010202652F1B01010101030167130A01036D6169140A0202706C1101010101060101010101036E2E61120A010370692E110A02026C65110101010106010101010202733A1B010101010103722E651101010101060101010101037336341002023A2F1B0101010101037470731B01010101020274701B010101010103772E61150A0202772E150A030177150A010378616D110101010106010101010103792E61130A040A0504040904050E0E060404040405050505050A060505090A060404050606060A0A07060E0E060507060F06070E0E070A0706070E0905070E07070E090F06090A090706050F');
INSERT INTO inventory_search_data VALUES(412316860417,X'000000DE04302062652102026C652202026E69200202706F2002037AC3BC2301033A20622103016C2203016E2003017A230103626572210202733A20010363657321010101036564732202026564220202726E210202733A210101010366666921010102026963210101010367687420010368742020010369636521010103016823020267682001036A6F622001036C65652201036E69672001036F6273200202666621010102027274200103706F722001037269632302027465200103733A2020010101010374207020020265722001047AC3BC72230104C3BC72692304060505050606040404060508060505070807060608040506060606070506060509060507');
INSERT INTO inventory_search_data VALUES(549755813889,X'0000012904300A313903020272650201032E302E030202322E0303013003020263640202026578020102026C61020102027465020103302E32030103313932030103322E3003030132030202300A03010339322E0301036163790302026D7002010202726B0201010363646E020202792E030103642E6302030165020102026E2E020103650A3103030172020202642E02020267610302026C6402010202737402020274690202027861020101036669650201010367616303010369656C0201020272650201036B6669020101036C617202010202642E02010202650A02010301670301036D706C020101036E2E6C02030174020103706C6502010103726564020301740202026B660201010373740A020103746573020202697202010378616D02010103792E6C0304060506050405060605060606040506060606060506050506040505060505060706070507070606040706040706040606060507');
INSERT INTO inventory_search_data VALUES(687194767361,X'0000026E04300A313924010101010101032E302E240101010101010101010101010101010101020231302A010301332C030134250301352904030136270703013726090301382808030139240D0202322E24010101010101010101010101010101010103013032030132330301393402023639350202657824010101010102026C612401010101010103302E3224010101010101010101010101010101010101033130322A0301372B0202340A250202350A290202360A270202370A260202380A280202390A240301322401010101010101010101010101010101010103322E302401010101010101010101010101010101010301312401010101010101010101010101030132320101030136350202323433010339322E2401010101010101010101010101010101010103612E6C240202666124020267692702026D7024010101010102026E61240202726B24010101010102027475280103642E652401010101010103650A3124010101010102026C6424010101010102027861240101010101010366616E24020269652401010101010103672E6C270202696E2702027261240103686F7025010369656C24010101010102026E672701036B666924010101010101036C61722401010101010202642E2401010101010202650A24010101010101036D706C24010101010101036E2E6C290202612E240202672E2701036F2E6C260202702E250103702E6C2502026C6524010101010102026E2E2901037261662402026B662401010101010103732E6C280202686F2502026F2E260202736F26020274612701010374616727030174280202757328010375732E28010376706E29010378616D240101010101040B17060404050505050516040404050A0A170604050505050505151711060405170605050A050A050B0B0A0A060A060505060B050B0B0A0A0B0605050605060A05060A06050505060604050606');
INSERT INTO inventory_search_data VALUES(824633720833,X'000000430430206F733601033A206F36010363657336010365733A36010366666936020269633601036963653601036F6666360202736C360103733A203602026C6F360406060606060506060506');
INSERT INTO inventory_search_data VALUES(962072674305,X'0000012004302E616C370101010101020265783701010101010103612E61370202666137020267693A02026C6437010101010102026D7037010101010102026E6137020274753B0103646572370101010101010365722E37010101010102027861370101010101010366616E370103672E613A0202696E3A02027261370103686F70380103696E673A01036C646537010101010101036D706C37010101010101036E2E613C0202612E370202672E3A01036F2E61390202702E380103702E613802026C6537010101010102026E2E3C0103722E6537010101010102026166370103732E613B0202686F3802026F2E390202736F39020274613A0101037461673A0301743B020275733B010375732E3B010376706E3C010378616D370101010101040B0A0605050A0A05050B0B0A0606050506060B0B0605050605060A050B0506050505060604050606');
INSERT INTO inventory_search_data VALUES(1099511627777,X'000001F804300A31323D010101010101032D636C3D010101010101032E302E3D0101010101010202310A3D0101010101020265783D010101010102026C613D01010101010103302E303D0101010101010301313D01010101010101033132373D010101010101010332372E3D0101010101010103372E303D0101010101010103616D703D0101010101020270703D0202726B3D01010101010202747540010362696C3E0103636C6F3D01010101010103642D633D010101010102022E653D01010101010103650A313D010101010102026C643D01010101010202722E3F020278613D010101010101036669653D01010101010103672E6C3E0103692E6C410202656C3D010101010102026B694102026C6C3E02026E673E0301743F01036B66693D01010101010202692E4101036C61723D01010101010202642D3D01010101010202650A3D01010101010202696E3E02026C693E02026F753D010101010101036D706C3D010101010101036E672E3E020274653F01036F75643D01010101010103702E6C3D02026C653D01010101010202702E3D020272693F0103722E6C3F0202696E3F02026B663D01010101010103732E6C400202746140010374617440020265723F0202757340010375642E3D01010101010202732E400103772E6C420202696B410202772E4203017742010378616D3D0101010101040B0B0C0A0A0A0C0A0C0C0C0B050A05060B0B0A0B0A050A0B06060A050505040B050B0A0A05050A0B06050B060A050506050A06050605050B0506050504');
INSERT INTO inventory_search_data VALUES(1236950581249,X'0000008A04302E65784402026C61440103616D704402026E65440202726B440103642E65440103656C64440202742E440202786144010366696544010369656C4402026E744401036B66694401036C6172440202642E4401036D706C4401036E65744402027472440103706C6544010372616E4402026B66440103742E6C440202726144010378616D44040605060505060605050606050606050606050606050605');
DELETE FROM inventory_search_idx;
INSERT INTO inventory_search_idx VALUES(1,X'',2);
INSERT INTO inventory_search_idx VALUES(2,X'',2);
INSERT INTO inventory_search_idx VALUES(3,X'',2);
INSERT INTO inventory_search_idx VALUES(4,X'',2);
INSERT INTO inventory_search_idx VALUES(5,X'',2);
INSERT INTO inventory_search_idx VALUES(6,X'',2);
INSERT INTO inventory_search_idx VALUES(7,X'',2);
INSERT INTO inventory_search_idx VALUES(8,X'',2);
INSERT INTO inventory_search_idx VALUES(9,X'',2);
DELETE FROM inventory_search_config;
INSERT INTO inventory_search_config VALUES('version',4);
INSERT INTO inventory_change VALUES(1,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.69','first reported by hackertarget',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(2,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.29','first reported by hackertarget',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(3,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.224','first reported by hackertarget',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(4,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.20','first reported by dns-resolve',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(5,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.19','first reported by dns-resolve',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(6,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.18','first reported by dns-resolve',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(7,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.17','first reported by dns-resolve',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(8,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.16','first reported by dns-resolve',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(9,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.15','first reported by dns-resolve',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(10,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.13','first reported by hackertarget',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(11,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.107','first reported by hackertarget',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(12,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','ip','192.0.2.102','first reported by hackertarget',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(13,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','hostname','vpn.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL,1,2);
INSERT INTO inventory_change VALUES(14,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','hostname','status.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL,1,2);
INSERT INTO inventory_change VALUES(15,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','hostname','staging.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL,1,2);
INSERT INTO inventory_change VALUES(16,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','hostname','sso.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL,1,2);
INSERT INTO inventory_change VALUES(17,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','hostname','shop.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL,1,2);
INSERT INTO inventory_change VALUES(18,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','new','hostname','grafana.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL,1,2);
INSERT INTO inventory_change VALUES(19,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','797ab305-f791-4cad-84c1-6fadb796a11f','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-30 05:00:00.107803','changed','hostname','cdn.larkfield.example','its CNAME changed from edge.cdn.test to retired.cdn.test, which dangles',0,'{"fields": {"DNS": "resolves", "CNAME": "edge.cdn.test", "Addresses": "198.51.100.7"}}','{"fields": {"DNS": "dangles", "CNAME": "retired.cdn.test", "Addresses": null}}',0,2);
INSERT INTO inventory_change VALUES(20,'127.0.0.1','03587df12f1e43e9bd85e92b79a3472f','78cad106-7ea3-43c5-b09a-dcb8a4aecaa0','ead77547-168b-4824-b066-f9cddc623bb5','2026-12-30 05:00:00.155746','new','record','offices: Oslo','first reported by page:offices',0,NULL,'{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',0,2);
INSERT INTO inventory_change VALUES(21,'127.0.0.1','03587df12f1e43e9bd85e92b79a3472f','78cad106-7ea3-43c5-b09a-dcb8a4aecaa0','ead77547-168b-4824-b066-f9cddc623bb5','2026-12-30 05:00:00.155746','changed','record','offices: Leeds','its field street changed',0,'{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Leeds", "street": "2 Mill Hill"}}','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',0,2);
INSERT INTO inventory_change VALUES(22,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690','new','hostname','vpn.alder.example','first reported by crtsh',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(23,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690','new','hostname','status.alder.example','first reported by crtsh',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(24,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690','new','hostname','staging.alder.example','first reported by crtsh',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(25,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690','new','hostname','sso.alder.example','first reported by crtsh',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(26,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690','new','hostname','shop.alder.example','first reported by crtsh',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(27,'alder.example','81488cbafea14c3b9c57f52078282c5b','d1ff72e1-4bfc-4f29-8a0b-a4b50ceca780','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-30 05:00:00.187690','new','hostname','grafana.alder.example','first reported by crtsh',0,NULL,NULL,0,2);
INSERT INTO inventory_change VALUES(28,'larkfield.example','2e19b07c5fc94c0a840b46b720563e24','58d10acf-0732-4595-acb6-4f2d37628787','52641349-aa8c-4137-9128-7747b454d9f6','2026-12-31 05:00:00.104050','gone','ip','198.51.100.7','missing from dns-resolve''s last 2 complete answers',0,NULL,NULL,0,3);
INSERT INTO inventory_change VALUES(29,'alder.example','7813d7498f9746fa8ae291d6ce6319a1','12d29fe8-90b2-46cc-bbee-b817490ebb70','dbb8c58a-1d07-475b-95fa-108cc97ef835','2026-12-31 06:00:00.036187','gone','hostname','legacy.alder.example','missing from crtsh''s last 2 complete answers',0,NULL,NULL,0,3);
INSERT INTO inventory_problem VALUES('b827869b6eb95a029d19bdaee7d73ac5','larkfield.example','private-address','mail.larkfield.example',3,'mail.larkfield.example has the private address 192.168.1.25.','','2026-12-17 05:00:00.476267','2026-12-31 05:00:00.104050',NULL,'','2e19b07c5fc94c0a840b46b720563e24',1);
INSERT INTO inventory_problem VALUES('be5abf2a7f96571fb692bd147058edb3','larkfield.example','dangling-cname','cdn.larkfield.example',2,'cdn.larkfield.example points to retired.cdn.test, which does not exist.','','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050',NULL,'','2e19b07c5fc94c0a840b46b720563e24',2);
INSERT INTO inventory_problem VALUES('e7ac452ab1ef5051b736e3f3db8c9e0c','larkfield-cloud.example','certificate-expiring','status.larkfield-cloud.example',3,'The certificate of status.larkfield-cloud.example expires on 2027-01-08, 8 days after it was last checked.','','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853',NULL,'','365f51f876b643a4b8183d4e11bc67fc',1);
INSERT INTO inventory_problem VALUES('dca160851f535c99a28dfbbd55f7fd31','larkfield-cloud.example','certificate-invalid','printer.larkfield-cloud.example',3,'The certificate of printer.larkfield-cloud.example is not trusted. Its issuer is printer.larkfield-cloud.example.','','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853',NULL,'','365f51f876b643a4b8183d4e11bc67fc',1);
INSERT INTO inventory_problem VALUES('eca4f943764e545aa4e8ae834f3f63d4','larkfield-cloud.example','certificate-invalid','billing.larkfield-cloud.example',2,'The certificate of billing.larkfield-cloud.example expired on 2026-12-28.','','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853',NULL,'','365f51f876b643a4b8183d4e11bc67fc',1);
INSERT INTO inventory_problem VALUES('9ce449053eab5a74890c3f5476709a2c','larkfield-cloud.example','certificate-invalid','wiki.larkfield-cloud.example',3,'The certificate of wiki.larkfield-cloud.example does not cover that name. It is for app.larkfield-cloud.example, larkfield-cloud.example and www.larkfield-cloud.example.','','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853',NULL,'','365f51f876b643a4b8183d4e11bc67fc',1);
INSERT INTO inventory_asset VALUES(1,'larkfield.example','hostname','api.larkfield.example','api.larkfield.example
192.0.2.12
','present','2026-12-17 05:00:00.476267','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.12"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798693200,'live',NULL,0,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(2,'larkfield.example','hostname','cdn.larkfield.example','cdn.larkfield.example
retired.cdn.test
','present','2026-12-17 05:00:00.476267','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": [], "cname": ["retired.cdn.test"], "wildcard": false, "dangling": true, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','baseline',NULL,1798693200,'dangling',NULL,0,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(3,'larkfield.example','hostname','legacy.larkfield.example','legacy.larkfield.example
192.0.2.20
','present','2026-12-17 05:00:00.476267','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.20"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [[["192.0.2.14"], 1797483600]], "gone_at": 0}','baseline',NULL,1798693200,'live',NULL,0,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(4,'larkfield.example','hostname','mail.larkfield.example','mail.larkfield.example
192.168.1.25
','present','2026-12-17 05:00:00.476267','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.168.1.25"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798693200,'live',NULL,0,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(5,'larkfield.example','hostname','www.larkfield.example','www.larkfield.example
192.0.2.10
','present','2026-12-17 05:00:00.476267','2026-12-31 09:10:45.183585','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false], "zone": [1798708245, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.10"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798693200,'live',NULL,1,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(6,'larkfield.example','ip','192.0.2.1','192.0.2.1','present','2026-12-17 05:00:00.476267','2026-12-17 05:00:00.476267','{"hackertarget": [1797483600, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797483600);
INSERT INTO inventory_asset VALUES(7,'larkfield.example','ip','192.0.2.10','192.0.2.10','present','2026-12-17 05:00:00.476267','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(8,'larkfield.example','ip','192.0.2.104','192.0.2.104','present','2026-12-17 05:00:00.476267','2026-12-17 05:00:00.476267','{"hackertarget": [1797483600, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797483600);
INSERT INTO inventory_asset VALUES(9,'larkfield.example','ip','192.0.2.116','192.0.2.116','present','2026-12-17 05:00:00.476267','2026-12-17 05:00:00.476267','{"hackertarget": [1797483600, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797483600);
INSERT INTO inventory_asset VALUES(10,'larkfield.example','ip','192.0.2.12','192.0.2.12','present','2026-12-17 05:00:00.476267','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(11,'larkfield.example','ip','192.0.2.14','192.0.2.14','present','2026-12-17 05:00:00.476267','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(12,'larkfield.example','ip','192.0.2.149','192.0.2.149','present','2026-12-17 05:00:00.476267','2026-12-17 05:00:00.476267','{"hackertarget": [1797483600, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797483600);
INSERT INTO inventory_asset VALUES(13,'larkfield.example','ip','192.0.2.44','192.0.2.44','present','2026-12-17 05:00:00.476267','2026-12-17 05:00:00.476267','{"hackertarget": [1797483600, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797483600);
INSERT INTO inventory_asset VALUES(14,'larkfield.example','ip','192.168.1.25','192.168.1.25','present','2026-12-17 05:00:00.476267','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(15,'larkfield.example','ip','198.51.100.7','198.51.100.7','gone','2026-12-17 05:00:00.476267','2026-12-17 05:00:00.476267','{"dns-resolve": [1797483600, 0, 2, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798693200);
INSERT INTO inventory_asset VALUES(16,'alder.example','asn','AS64500','as64500','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(17,'alder.example','hostname','api.alder.example','api.alder.example','present','2026-12-17 06:00:00.041096','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false], "urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'unchecked',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(18,'alder.example','hostname','cdn.alder.example','cdn.alder.example','present','2026-12-17 06:00:00.041096','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false], "urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'unchecked',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(19,'alder.example','hostname','legacy.alder.example','legacy.alder.example','gone','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"crtsh": [1797487200, 0, 2, false], "urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'unchecked',NULL,NULL,NULL,NULL,1798696800);
INSERT INTO inventory_asset VALUES(20,'alder.example','hostname','mail.alder.example','mail.alder.example','present','2026-12-17 06:00:00.041096','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false], "urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'unchecked',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(21,'alder.example','hostname','www.alder.example','www.alder.example','present','2026-12-17 06:00:00.041096','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false], "urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'unchecked',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(22,'alder.example','ip','192.0.2.114','192.0.2.114','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(23,'alder.example','ip','192.0.2.135','192.0.2.135','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(24,'alder.example','ip','192.0.2.166','192.0.2.166','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(25,'alder.example','ip','192.0.2.214','192.0.2.214','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(26,'alder.example','ip','192.0.2.34','192.0.2.34','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(27,'alder.example','url','https://api.alder.example/','https://api.alder.example/','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(28,'alder.example','url','https://cdn.alder.example/','https://cdn.alder.example/','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(29,'alder.example','url','https://legacy.alder.example/','https://legacy.alder.example/','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(30,'alder.example','url','https://mail.alder.example/','https://mail.alder.example/','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(31,'alder.example','url','https://www.alder.example/','https://www.alder.example/','unconfirmed','2026-12-17 06:00:00.041096','2026-12-17 06:00:00.041096','{"urlscan": [1797487200, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(32,'127.0.0.1','record','jobs: Night porter','jobs: night porter','present','2026-12-17 07:00:00.044414','2026-12-17 07:00:00.044414','{"page:jobs": [1797490800, 0, 0, false]}','{"url": "http://127.0.0.1:40279/jobs", "fields": {"title": "Night porter"}}',NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(33,'127.0.0.1','record','offices: Bern','offices: bern','present','2026-12-17 07:00:00.044414','2026-12-17 07:00:00.044414','{"page:offices": [1797490800, 0, 0, false]}','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797490800);
INSERT INTO inventory_asset VALUES(34,'127.0.0.1','record','offices: Leeds','offices: leeds','present','2026-12-17 07:00:00.044414','2026-12-30 05:00:00.155746','{"page:offices": [1798606800, 0, 0, false]}','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(35,'127.0.0.1','record','offices: Zürich','offices: zürich','present','2026-12-17 07:00:00.044414','2026-12-17 07:00:00.044414','{"page:offices": [1797490800, 0, 0, false]}','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1797490800);
INSERT INTO inventory_asset VALUES(36,'larkfield.example','hostname','grafana.larkfield.example','grafana.larkfield.example
192.0.2.19
','present','2026-12-30 05:00:00.107803','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.19"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','new',NULL,1798693200,'live',NULL,0,NULL,'investigate',1798700400);
INSERT INTO inventory_asset VALUES(37,'larkfield.example','hostname','shop.larkfield.example','shop.larkfield.example
192.0.2.14
','present','2026-12-30 05:00:00.107803','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.14"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','new',NULL,1798693200,'live',NULL,0,NULL,'expected',1798700400);
INSERT INTO inventory_asset VALUES(38,'larkfield.example','hostname','sso.larkfield.example','sso.larkfield.example
192.0.2.17
','present','2026-12-30 05:00:00.107803','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.17"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','new',NULL,1798693200,'live',NULL,0,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(39,'larkfield.example','hostname','staging.larkfield.example','staging.larkfield.example
192.0.2.16
','present','2026-12-30 05:00:00.107803','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.16"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','new',NULL,1798693200,'live',NULL,0,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(40,'larkfield.example','hostname','status.larkfield.example','status.larkfield.example
192.0.2.18
','present','2026-12-30 05:00:00.107803','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.18"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','new',NULL,1798693200,'live',NULL,0,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(41,'larkfield.example','hostname','vpn.larkfield.example','vpn.larkfield.example
192.0.2.15
','present','2026-12-30 05:00:00.107803','2026-12-31 07:00:00.440244','{"certspotter": [1798700400, 0, 0, false], "crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798693200, 0, 0, false], "hackertarget": [1798700400, 0, 0, false]}',NULL,'{"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.15"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 1, "earlier": [], "gone_at": 0}','new',NULL,1798693200,'live',NULL,0,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(42,'larkfield.example','ip','192.0.2.102','192.0.2.102','present','2026-12-30 05:00:00.107803','2026-12-30 05:00:00.107803','{"hackertarget": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(43,'larkfield.example','ip','192.0.2.107','192.0.2.107','present','2026-12-30 05:00:00.107803','2026-12-30 05:00:00.107803','{"hackertarget": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(44,'larkfield.example','ip','192.0.2.13','192.0.2.13','present','2026-12-30 05:00:00.107803','2026-12-30 05:00:00.107803','{"hackertarget": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(45,'larkfield.example','ip','192.0.2.15','192.0.2.15','present','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(46,'larkfield.example','ip','192.0.2.16','192.0.2.16','present','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(47,'larkfield.example','ip','192.0.2.17','192.0.2.17','present','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(48,'larkfield.example','ip','192.0.2.18','192.0.2.18','present','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(49,'larkfield.example','ip','192.0.2.19','192.0.2.19','present','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(50,'larkfield.example','ip','192.0.2.20','192.0.2.20','present','2026-12-30 05:00:00.107803','2026-12-31 05:00:00.104050','{"dns-resolve": [1798693200, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798700400);
INSERT INTO inventory_asset VALUES(51,'larkfield.example','ip','192.0.2.224','192.0.2.224','present','2026-12-30 05:00:00.107803','2026-12-30 05:00:00.107803','{"hackertarget": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(52,'larkfield.example','ip','192.0.2.29','192.0.2.29','present','2026-12-30 05:00:00.107803','2026-12-30 05:00:00.107803','{"hackertarget": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(53,'larkfield.example','ip','192.0.2.69','192.0.2.69','present','2026-12-30 05:00:00.107803','2026-12-30 05:00:00.107803','{"hackertarget": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(54,'127.0.0.1','record','offices: Oslo','offices: oslo','present','2026-12-30 05:00:00.155746','2026-12-30 05:00:00.155746','{"page:offices": [1798606800, 0, 0, false]}','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'new',NULL,NULL,'',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(55,'alder.example','hostname','grafana.alder.example','grafana.alder.example','present','2026-12-30 05:00:00.187690','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'unchecked',NULL,NULL,NULL,'investigate',1798606800);
INSERT INTO inventory_asset VALUES(56,'alder.example','hostname','shop.alder.example','shop.alder.example','present','2026-12-30 05:00:00.187690','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'unchecked',NULL,NULL,NULL,'expected',1798606800);
INSERT INTO inventory_asset VALUES(57,'alder.example','hostname','sso.alder.example','sso.alder.example','present','2026-12-30 05:00:00.187690','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'unchecked',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(58,'alder.example','hostname','staging.alder.example','staging.alder.example','present','2026-12-30 05:00:00.187690','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'unchecked',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(59,'alder.example','hostname','status.alder.example','status.alder.example','present','2026-12-30 05:00:00.187690','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'unchecked',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(60,'alder.example','hostname','vpn.alder.example','vpn.alder.example','present','2026-12-30 05:00:00.187690','2026-12-30 05:00:00.187690','{"crtsh": [1798606800, 0, 0, false]}',NULL,NULL,'new',NULL,NULL,'unchecked',NULL,NULL,NULL,'unreviewed',1798606800);
INSERT INTO inventory_asset VALUES(61,'larkfield-cloud.example','hostname','app.larkfield-cloud.example','app.larkfield-cloud.example
127.0.0.1
','present','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853','{"crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798700400, 0, 0, false], "web": [1798700400, 0, 0, false]}',NULL,'{"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798700400,'live','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "Sign in", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}',NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(62,'larkfield-cloud.example','hostname','billing.larkfield-cloud.example','billing.larkfield-cloud.example
127.0.0.1
','present','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853','{"crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798700400, 0, 0, false], "web": [1798700400, 0, 0, false]}',NULL,'{"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798700400,'live','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["billing.larkfield-cloud.example"], "not_before": "2026-09-29T09:10:35+00:00", "not_after": "2026-12-28T09:10:35+00:00", "verdict": "expired"}, "scheme": "https", "status": 200, "title": "Billing", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}',NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(63,'larkfield-cloud.example','hostname','printer.larkfield-cloud.example','printer.larkfield-cloud.example
127.0.0.1
','present','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853','{"crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798700400, 0, 0, false], "web": [1798700400, 0, 0, false]}',NULL,'{"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798700400,'live','{"answered": true, "certificate": {"issuer": "printer.larkfield-cloud.example", "names": ["printer.larkfield-cloud.example"], "not_before": "2026-12-30T09:10:35+00:00", "not_after": "2027-03-31T09:10:35+00:00", "verdict": "untrusted"}, "scheme": "https", "status": 200, "title": "Printer <b>setup</b>", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}',NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(64,'larkfield-cloud.example','hostname','status.larkfield-cloud.example','status.larkfield-cloud.example
127.0.0.1
','present','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853','{"crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798700400, 0, 0, false], "web": [1798700400, 0, 0, false]}',NULL,'{"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798700400,'live','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["status.larkfield-cloud.example"], "not_before": "2026-10-10T09:10:35+00:00", "not_after": "2027-01-08T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "All systems go", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}',NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(65,'larkfield-cloud.example','hostname','wiki.larkfield-cloud.example','wiki.larkfield-cloud.example
127.0.0.1
','present','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853','{"crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798700400, 0, 0, false]}',NULL,'{"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798700400,'live','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "wrong-name"}, "scheme": "https", "status": 401, "title": "Staff wiki", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}',NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(66,'larkfield-cloud.example','hostname','www.larkfield-cloud.example','www.larkfield-cloud.example
127.0.0.1
','present','2026-12-30 05:00:00.478406','2026-12-31 07:00:00.318853','{"crtsh": [1798700400, 0, 0, false], "dns-resolve": [1798700400, 0, 0, false], "web": [1798700400, 0, 0, false]}',NULL,'{"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}','baseline',NULL,1798700400,'live','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "Larkfield Cloud", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}',NULL,NULL,NULL,1798700400);
INSERT INTO inventory_asset VALUES(67,'larkfield-cloud.example','ip','127.0.0.1','127.0.0.1','present','2026-12-30 05:00:00.478406','2026-12-30 05:00:00.478406','{"dns-resolve": [1798606800, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'',NULL,NULL,NULL,NULL,1798606800);
INSERT INTO inventory_asset VALUES(68,'larkfield.example','hostname','intranet.larkfield.example','intranet.larkfield.example','present','2026-12-31 09:10:45.183585','2026-12-31 09:10:45.183585','{"zone": [1798708245, 0, 0, false]}',NULL,NULL,'baseline',NULL,NULL,'unchecked',NULL,1,NULL,NULL,1798700400);
INSERT INTO inventory_target VALUES('larkfield.example',6,5,'.0
.1
.2
.4
.5
.6
.7
.e
.l
0 
0.
00
02
04
07
1 
1.
10
11
12
13
14
15
16
17
18
19
2 
2.
20
22
24
25
29
3 
4 
44
49
5 
51
6 
68
69
7 
8 
8.
9 
92
98
a.
ac
af
ag
ai
am
an
ap
ar
at
cd
cy
d.
dn
e 
eg
el
et
ex
fa
fi
g.
ga
gi
gr
ho
i.
ie
il
in
kf
l.
la
ld
le
ma
mp
n.
na
ne
ng
nt
o.
op
p.
pi
pl
pn
ra
rk
s.
sh
so
ss
st
t.
ta
tr
tu
us
vp
w.
ww
xa
y.','{}','{"certspotter": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798700400, "latest_run": "3157a03c-c8ef-4e7e-aeb4-9567fb2a1396", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798700400, "latest_run": "3157a03c-c8ef-4e7e-aeb4-9567fb2a1396", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "dns-resolve": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["ip"], "complete_at": 1798693200, "latest_run": "2e19b07c-5fc9-4c0a-840b-46b720563e24", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "hackertarget": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798700400, "latest_run": "3157a03c-c8ef-4e7e-aeb4-9567fb2a1396", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "urlscan": {"fingerprint": "", "edition": 0, "baselines": [], "witness_of": [], "complete_at": 0, "latest_run": "", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": false}, "virustotal": {"fingerprint": "", "edition": 0, "baselines": [], "witness_of": [], "complete_at": 0, "latest_run": "", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": false}, "zone": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["hostname"], "complete_at": 1798708245, "latest_run": "5f039c92-be88-4f35-94ba-c13672a79e9b", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}}','{"first_run_at": 1797483600, "dns": {"at": 1798693200, "status": "resolved", "addresses": ["192.0.2.10"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}, "records": {"NS": ["ns1.dns.test"], "MX": ["10 mx.mail.test"], "CAA": [], "SPF": ["v=spf1 -all"], "DMARC": []}, "blank": false, "web": null, "registration": null, "shodan": null}','2026-12-31 07:00:00.440244','2026-12-31 05:00:00.104050',1,0,10,1,0,'{"dns_errors": {}, "has_resolved": true, "registry_has_answered": false, "unanswered_runs": 0, "deferred": [], "answered_at": "2026-12-31T07:00:00.440244+00:00", "lacking": ["urlscan", "virustotal"], "complete_at": "2026-12-31T05:00:00.104050+00:00"}',1798693200,'2026-12-31 07:00:00.440244',NULL);
INSERT INTO inventory_target VALUES('alder.example',4,3,'.0
.1
.2
.3
.a
.e
/ 
//
/a
/c
/l
/m
/w
0 
0.
00
11
13
14
16
19
2.
21
34
35
4 
45
5 
50
6 
64
66
92
:/
a.
ac
af
ag
ai
al
am
an
ap
as
at
cd
cy
de
dn
e 
e/
eg
er
ex
fa
g.
ga
gi
gr
ho
ht
i.
il
in
l.
ld
le
ma
mp
n.
na
ng
o.
op
p.
pi
pl
pn
ps
r.
ra
s.
s6
s:
sh
so
ss
st
ta
tp
tt
tu
us
vp
w.
ww
xa
y.','{}','{"crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798696800, "latest_run": "7813d749-8f97-46fa-8ae2-91d6ce6319a1", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "urlscan": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": [], "complete_at": 1797487200, "latest_run": "6c46326d-7968-4ea8-b2ea-d7be6fac11ee", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}}','{"first_run_at": 1797487200, "dns": null, "records": {}, "blank": false, "web": null, "registration": null, "shodan": null}','2026-12-31 06:00:00.036187','2026-12-17 06:00:00.041096',0,0,0,10,0,'{"dns_errors": {}, "has_resolved": false, "registry_has_answered": false, "unanswered_runs": 0, "deferred": [], "answered_at": "2026-12-31T06:00:00.036187+00:00", "lacking": ["urlscan"], "complete_at": "2026-12-17T06:00:00.041096+00:00"}',NULL,'2026-12-31 06:00:00.036187',NULL);
INSERT INTO inventory_target VALUES('127.0.0.1',5,4,' b
 l
 n
 o
 p
 z
: 
be
bs
ce
ch
ds
ed
ee
er
es
ff
fi
gh
h 
ht
ic
ig
jo
le
lo
n 
ni
o 
ob
of
or
os
po
r 
ri
rn
rt
s 
s:
sl
t 
te
zü
ür','{}','{"page:jobs": {"fingerprint": "f571004d95cbc1fb", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1797490800, "latest_run": "93897da9-f5c6-44d5-9120-8ccf6b253300", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "page:offices": {"fingerprint": "dbe05cc721bde5fe", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798700400, "latest_run": "a673bcaa-2e33-4968-a447-56a27ec9fd06", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}}','{"first_run_at": 1797490800, "dns": null, "records": {}, "blank": false, "web": null, "registration": null, "shodan": null}',NULL,'2026-12-17 07:00:00.044414',0,0,0,0,0,'{"dns_errors": {}, "has_resolved": false, "registry_has_answered": false, "unanswered_runs": 0, "deferred": [], "answered_at": null, "lacking": ["page:jobs"], "complete_at": "2026-12-17T07:00:00.044414+00:00"}',NULL,'2026-12-31 07:00:00.047959',NULL);
INSERT INTO inventory_target VALUES('larkfield-cloud.example',3,3,'-c
.0
.1
.e
.l
0.
1 
12
27
7.
am
ap
ar
at
bi
cl
d-
d.
e 
el
er
ex
fi
g.
i.
ie
ik
il
in
kf
ki
la
ld
le
li
ll
lo
mp
ng
nt
ou
p.
pl
pp
pr
r.
ri
rk
s.
st
ta
te
tu
ud
us
w.
wi
ww
xa','{}','{"crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798700400, "latest_run": "365f51f8-76b6-43a4-b818-3d4e11bc67fc", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "dns-resolve": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["ip"], "complete_at": 1798700400, "latest_run": "365f51f8-76b6-43a4-b818-3d4e11bc67fc", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "registration": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": [], "complete_at": 1798700400, "latest_run": "365f51f8-76b6-43a4-b818-3d4e11bc67fc", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}, "web": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": [], "complete_at": 1798700400, "latest_run": "365f51f8-76b6-43a4-b818-3d4e11bc67fc", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": true}}','{"first_run_at": 1798606800, "dns": {"at": 1798700400, "status": "resolved", "addresses": ["127.0.0.1"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "misses": 0, "withdrawn": false, "last_own": null, "steady": 2, "earlier": [], "gone_at": 0}, "records": {"NS": ["ns1.dns.test"], "MX": ["10 mx.mail.test"], "CAA": [], "SPF": ["v=spf1 -all"], "DMARC": []}, "blank": false, "web": {"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "Larkfield Cloud", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null, "checked_at": 1798700400}, "registration": {"registered": true, "registrar": "Example Registrar", "expires_at": "2099-03-02T10:00:00+00:00", "statuses": ["client transfer prohibited"], "name_servers": ["ns1.dns.example", "ns2.dns.example"], "asked_at": "2026-12-31T09:10:42+00:00"}, "shodan": null}','2026-12-31 07:00:00.318853','2026-12-31 07:00:00.318853',0,0,6,0,0,'{"dns_errors": {}, "has_resolved": true, "registry_has_answered": true, "unanswered_runs": 0, "deferred": [], "answered_at": "2026-12-31T07:00:00.318853+00:00", "lacking": [], "complete_at": "2026-12-31T07:00:00.318853+00:00"}',1798700400,'2026-12-31 07:00:00.318853',NULL);
INSERT INTO inventory_target VALUES('parked.example',1,1,'','{}','{"crtsh": {"fingerprint": "", "edition": 0, "baselines": [], "witness_of": [], "complete_at": 0, "latest_run": "", "cut_short_in": [], "doubted_since": 0, "doubted_size": 0, "read_afresh": false}}','{"first_run_at": 1798708245, "dns": null, "records": {}, "blank": false, "web": null, "registration": null, "shodan": null}',NULL,NULL,0,0,0,0,0,'{"dns_errors": {}, "has_resolved": false, "registry_has_answered": false, "unanswered_runs": 1, "deferred": [], "answered_at": null, "lacking": ["crtsh"], "complete_at": null}',NULL,'2026-12-31 09:10:45.143866',NULL);
INSERT INTO inventory_problemevent VALUES(1,'larkfield.example','a4a44c779a684686aa30b3316abf27ed','2026-12-17 05:00:00.476267',1,'opened',3,'mail.larkfield.example has the private address 192.168.1.25.','b827869b6eb95a029d19bdaee7d73ac5');
INSERT INTO inventory_problemevent VALUES(2,'larkfield.example','bc2abc19299d47feb1dab0977fd8c219','2026-12-30 05:00:00.107803',2,'opened',2,'cdn.larkfield.example points to retired.cdn.test, which does not exist.','be5abf2a7f96571fb692bd147058edb3');
INSERT INTO inventory_problemevent VALUES(3,'larkfield-cloud.example','40e5fd0742b1418392dcaa6ceb7f4567','2026-12-30 05:00:00.478406',1,'opened',3,'The certificate of wiki.larkfield-cloud.example does not cover that name. It is for app.larkfield-cloud.example, larkfield-cloud.example and www.larkfield-cloud.example.','9ce449053eab5a74890c3f5476709a2c');
INSERT INTO inventory_problemevent VALUES(4,'larkfield-cloud.example','40e5fd0742b1418392dcaa6ceb7f4567','2026-12-30 05:00:00.478406',1,'opened',3,'The certificate of printer.larkfield-cloud.example is not trusted. Its issuer is printer.larkfield-cloud.example.','dca160851f535c99a28dfbbd55f7fd31');
INSERT INTO inventory_problemevent VALUES(5,'larkfield-cloud.example','40e5fd0742b1418392dcaa6ceb7f4567','2026-12-30 05:00:00.478406',1,'opened',3,'The certificate of status.larkfield-cloud.example expires on 2027-01-08, 9 days after it was last checked.','e7ac452ab1ef5051b736e3f3db8c9e0c');
INSERT INTO inventory_problemevent VALUES(6,'larkfield-cloud.example','40e5fd0742b1418392dcaa6ceb7f4567','2026-12-30 05:00:00.478406',1,'opened',2,'The certificate of billing.larkfield-cloud.example expired on 2026-12-28.','eca4f943764e545aa4e8ae834f3f63d4');
INSERT INTO runs_execution VALUES(9,0,'source','certspotter','completed','2026-12-30 05:00:00.100351',1.43599769999127602204e+01,11,'','','','{}',NULL,'bc2abc19299d47feb1dab0977fd8c219','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(10,1,'source','crtsh','completed','2026-12-30 05:00:00.100368',8.88010099970415467396e+00,11,'','','','{}',NULL,'bc2abc19299d47feb1dab0977fd8c219','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(11,2,'source','hackertarget','completed','2026-12-30 05:00:00.100378',1.02009779998297744896e+01,22,'','','','{}',NULL,'bc2abc19299d47feb1dab0977fd8c219','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(12,3,'action','dns-resolve','completed','2026-12-30 05:00:00.103566',5.1524875999803043669e+01,21,'','','','{}',NULL,'bc2abc19299d47feb1dab0977fd8c219','["ip"]',0,NULL);
INSERT INTO runs_execution VALUES(13,0,'action','page:offices','completed','2026-12-30 05:00:00.151062',1.08772359999420586973e+01,4,'','','','{}',NULL,'03587df12f1e43e9bd85e92b79a3472f','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(14,1,'action','page:jobs','failed','2026-12-30 05:00:00.152467',3.7658010000996,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'03587df12f1e43e9bd85e92b79a3472f','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(15,0,'source','crtsh','completed','2026-12-30 05:00:00.186704',8.60248100025273743085e+00,10,'','','','{}',NULL,'81488cbafea14c3b9c57f52078282c5b','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(16,1,'source','urlscan','failed','2026-12-30 05:00:00.186719',4.02021799982321681454e+00,0,'access-denied','','urlscan.io denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'81488cbafea14c3b9c57f52078282c5b','[]',0,NULL);
INSERT INTO runs_execution VALUES(17,0,'source','crtsh','completed','2026-12-30 05:00:00.449317',6.70460199989975080825e+00,6,'','','','{}',NULL,'40e5fd0742b1418392dcaa6ceb7f4567','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(18,1,'action','registration','completed','2026-12-30 05:00:00.449667',1.83611689999452210031e+01,1,'','','','{}',NULL,'40e5fd0742b1418392dcaa6ceb7f4567','[]',0,NULL);
INSERT INTO runs_execution VALUES(19,2,'action','dns-resolve','completed','2026-12-30 05:00:00.451481',2.92315930000768275931e+01,7,'','','','{}',NULL,'40e5fd0742b1418392dcaa6ceb7f4567','["ip"]',0,NULL);
INSERT INTO runs_execution VALUES(20,3,'action','web','completed','2026-12-30 05:00:00.455611',1.90254872999958024593e+02,12,'','','','{"target-itself": 1}',NULL,'40e5fd0742b1418392dcaa6ceb7f4567','[]',0,NULL);
INSERT INTO runs_execution VALUES(21,0,'action','page:offices','completed','2026-12-30 07:00:00.044668',1.14457529998617246747e+01,4,'','','','{}',NULL,'43516df809184bac8f295ad952a2b6c2','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(22,1,'action','page:jobs','failed','2026-12-30 07:00:00.046088',3.82474100024410290643e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'43516df809184bac8f295ad952a2b6c2','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(23,0,'source','crtsh','completed','2026-12-30 07:00:00.320477',7.36443899995720130391e+00,6,'','','','{}',NULL,'aff2ff4553474e14b8ccc85e482e0f87','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(24,1,'action','registration','completed','2026-12-30 07:00:00.320713',1.583694600003582309e+01,1,'','','','{}',NULL,'aff2ff4553474e14b8ccc85e482e0f87','[]',0,NULL);
INSERT INTO runs_execution VALUES(25,2,'action','dns-resolve','completed','2026-12-30 07:00:00.321472',3.0554042999938246794e+01,7,'','','','{}',NULL,'aff2ff4553474e14b8ccc85e482e0f87','["ip"]',0,NULL);
INSERT INTO runs_execution VALUES(26,3,'action','web','completed','2026-12-30 07:00:00.323704',1.89053660999888961669e+02,12,'','','','{"target-itself": 1}',NULL,'aff2ff4553474e14b8ccc85e482e0f87','[]',0,NULL);
INSERT INTO runs_execution VALUES(27,0,'source','certspotter','completed','2026-12-31 05:00:00.094300',1.3817188999837526353e+01,11,'','','','{}',NULL,'2e19b07c5fc94c0a840b46b720563e24','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(28,1,'source','crtsh','completed','2026-12-31 05:00:00.094318',8.24050199980774777941e+00,11,'','','','{}',NULL,'2e19b07c5fc94c0a840b46b720563e24','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(29,2,'source','hackertarget','completed','2026-12-31 05:00:00.094327',8.70598500023334,22,'','','','{}',NULL,'2e19b07c5fc94c0a840b46b720563e24','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(30,3,'action','dns-resolve','completed','2026-12-31 05:00:00.099630',5.28747470002599584404e+01,21,'','','','{}',NULL,'2e19b07c5fc94c0a840b46b720563e24','["ip"]',0,NULL);
INSERT INTO runs_execution VALUES(31,0,'source','crtsh','completed','2026-12-31 06:00:00.035227',9.47615899985976284369e+00,10,'','','','{}',NULL,'7813d7498f9746fa8ae291d6ce6319a1','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(32,1,'source','urlscan','failed','2026-12-31 06:00:00.035243',5.40207899985034600831e+00,0,'access-denied','','urlscan.io denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'7813d7498f9746fa8ae291d6ce6319a1','[]',0,NULL);
INSERT INTO runs_execution VALUES(33,0,'action','page:offices','completed','2026-12-31 07:00:00.043761',1.10744959997646219562e+01,4,'','','','{}',NULL,'a673bcaa2e334968a44756a27ec9fd06','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(34,1,'action','page:jobs','failed','2026-12-31 07:00:00.045011',3.84140300002400181256e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'a673bcaa2e334968a44756a27ec9fd06','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(35,0,'source','crtsh','completed','2026-12-31 07:00:00.308214',6.62958199973218142986e+00,6,'','','','{}',NULL,'365f51f876b643a4b8183d4e11bc67fc','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(36,1,'action','registration','completed','2026-12-31 07:00:00.308473',1.83235790000253473408e+01,1,'','','','{}',NULL,'365f51f876b643a4b8183d4e11bc67fc','[]',0,NULL);
INSERT INTO runs_execution VALUES(37,2,'action','dns-resolve','completed','2026-12-31 07:00:00.310174',2.91949750003368535544e+01,7,'','','','{}',NULL,'365f51f876b643a4b8183d4e11bc67fc','["ip"]',0,NULL);
INSERT INTO runs_execution VALUES(38,3,'action','web','completed','2026-12-31 07:00:00.312527',1.78538873999968927819e+02,12,'','','','{"target-itself": 1}',NULL,'365f51f876b643a4b8183d4e11bc67fc','[]',0,NULL);
INSERT INTO runs_execution VALUES(39,0,'source','certspotter','completed','2026-12-31 07:00:00.433824',1.46565630002442048862e+01,11,'','','','{}',NULL,'3157a03cc8ef4e7eaeb49567fb2a1396','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(40,1,'source','crtsh','completed','2026-12-31 07:00:00.433839',7.28364800033887149766e+00,11,'','','','{}',NULL,'3157a03cc8ef4e7eaeb49567fb2a1396','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(41,2,'source','hackertarget','completed','2026-12-31 07:00:00.433848',8.0887670001175138168e+00,22,'','','','{}',NULL,'3157a03cc8ef4e7eaeb49567fb2a1396','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(42,3,'source','urlscan','failed','2026-12-31 07:00:00.434077',5.32819099998960155062e+00,0,'access-denied','','urlscan.io denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'3157a03cc8ef4e7eaeb49567fb2a1396','[]',0,NULL);
INSERT INTO runs_execution VALUES(43,4,'source','virustotal','skipped','2026-12-31 07:00:00.435142',1.03816599994388525374e+00,0,'missing-credentials','','No key is set. Get a key from VirusTotal, and have an administrator enter it on the Sources page, or set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart.','{}',NULL,'3157a03cc8ef4e7eaeb49567fb2a1396','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(44,0,'source','crtsh','rate-limited','2026-12-31 09:10:45.143206',1.3504762999673403101e+01,0,'http-429','','crt.sh is being asked too often (HTTP 429).','{}','2026-12-31 10:10:45.143282','dc9b891a9acc40a9b861aa3e44f3f546','["*"]',0,NULL);
INSERT INTO runs_execution VALUES(45,0,'source','zone','completed',NULL,0.0,2,'','','The zone has 2 hostnames, 0 wildcards and 0 delegations.','{}',NULL,'5f039c92be884f3594bac13672a79e9b','["hostname"]',0,NULL);
INSERT INTO runs_registryanswer VALUES('larkfield-cloud.example','{"registered": true, "registrar": "Example Registrar", "expires_at": "2099-03-02T10:00:00+00:00", "statuses": ["client transfer prohibited"], "name_servers": ["ns1.dns.example", "ns2.dns.example"], "asked_at": "2026-12-31T09:10:42+00:00"}','2026-12-31 07:00:00.308497');
INSERT INTO runs_grant VALUES(1,'52641349-aa8c-4137-9128-7747b454d9f6','larkfield.example','P1','Our own zones','demo','2026-12-17 04:00:00.067833','2027-01-10 05:00:00','',NULL,0,0);
INSERT INTO runs_grant VALUES(2,'ead77547-168b-4824-b066-f9cddc623bb5','127.0.0.1','P2','The demo''s own site','demo','2026-12-17 04:00:00.090130',NULL,'',NULL,0,0);
INSERT INTO runs_grant VALUES(3,'0f143e4e-e767-4455-a12b-78fd2b4d31d0','acorn.example','P1','Our own zones','demo','2026-12-17 04:00:00.100683',NULL,'',NULL,0,0);
INSERT INTO runs_grant VALUES(4,'b3eab433-7afd-4304-90a7-8dedc3095de4','larkfield-cloud.example','P2','The demo''s own sites','demo','2026-12-17 04:00:00.111546',NULL,'',NULL,0,0);
INSERT INTO runs_rungroup VALUES(1,'127.0.0.1','386f42a8237c77e519301830af69d9c7',4,3,3);
INSERT INTO runs_rungroup VALUES(2,'larkfield-cloud.example','7b8c5c8b88cd1bbcade70f2e7372a041',7,3,3);
INSERT INTO runs_rungroup VALUES(3,'alder.example','e394041a441b622c37c30469cc045d44',3,2,2);
INSERT INTO runs_rungroup VALUES(4,'larkfield.example','b1abce4ae4d4a93bff15b5667ccb7875',4,2,2);
INSERT INTO runs_rungroup VALUES(5,'larkfield.example','6f4f8dee95447372f3a66af485cf0efd',2,1,1);
INSERT INTO runs_rungroup VALUES(6,'parked.example','eceb21b3d5e5f5f518bd0d27680ced59',1,1,1);
INSERT INTO runs_rungroup VALUES(7,'larkfield.example','1164790a58e124cdadc06d53b93bed87',2,1,1);
INSERT INTO runs_compactedrun VALUES('03587df12f1e43e9bd85e92b79a3472f',1,1,1);
INSERT INTO runs_compactedrun VALUES('40e5fd0742b1418392dcaa6ceb7f4567',1,1,2);
INSERT INTO runs_compactedrun VALUES('81488cbafea14c3b9c57f52078282c5b',1,1,3);
INSERT INTO runs_compactedrun VALUES('bc2abc19299d47feb1dab0977fd8c219',1,1,4);
INSERT INTO runs_compactedrun VALUES('43516df809184bac8f295ad952a2b6c2',2,1,1);
INSERT INTO runs_compactedrun VALUES('aff2ff4553474e14b8ccc85e482e0f87',2,1,2);
INSERT INTO runs_compactedrun VALUES('2e19b07c5fc94c0a840b46b720563e24',2,1,4);
INSERT INTO runs_compactedrun VALUES('7813d7498f9746fa8ae291d6ce6319a1',2,1,3);
INSERT INTO runs_compactedrun VALUES('365f51f876b643a4b8183d4e11bc67fc',3,1,2);
INSERT INTO runs_compactedrun VALUES('a673bcaa2e334968a44756a27ec9fd06',3,1,1);
INSERT INTO runs_compactedrun VALUES('3157a03cc8ef4e7eaeb49567fb2a1396',1,1,5);
INSERT INTO runs_compactedrun VALUES('dc9b891a9acc40a9b861aa3e44f3f546',1,1,6);
INSERT INTO runs_compactedrun VALUES('5f039c92be884f3594bac13672a79e9b',1,1,7);
INSERT INTO runs_sharedfinding VALUES(1,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,NULL,1,NULL,1);
INSERT INTO runs_sharedfinding VALUES(2,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,NULL,1,NULL,1);
INSERT INTO runs_sharedfinding VALUES(3,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,NULL,1,NULL,1);
INSERT INTO runs_sharedfinding VALUES(4,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:40279/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,NULL,1,NULL,1);
INSERT INTO runs_sharedfinding VALUES(5,'hostname','www.larkfield-cloud.example','["crtsh"]','["dns-resolve", "web"]',NULL,'2026-11-21 09:10:35',NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(6,'hostname','app.larkfield-cloud.example','["crtsh"]','["dns-resolve", "web"]',NULL,'2026-11-21 09:10:35',NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(7,'hostname','status.larkfield-cloud.example','["crtsh"]','["dns-resolve", "web"]',NULL,'2026-10-10 09:10:35',NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(8,'hostname','billing.larkfield-cloud.example','["crtsh"]','["dns-resolve", "web"]',NULL,NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(9,'hostname','wiki.larkfield-cloud.example','["crtsh"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(10,'hostname','printer.larkfield-cloud.example','["crtsh"]','["dns-resolve", "web"]',NULL,NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(11,'registration','larkfield-cloud.example','[]','["registration"]','{"registered": true, "registrar": "Example Registrar", "expires_at": "2099-03-02T10:00:00+00:00", "statuses": ["client transfer prohibited"], "name_servers": ["ns1.dns.example", "ns2.dns.example"], "asked_at": "2026-12-31T09:10:40+00:00"}',NULL,NULL,1,2,2);
INSERT INTO runs_sharedfinding VALUES(12,'ip','127.0.0.1','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(13,'site','app.larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "Sign in", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(14,'site','status.larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["status.larkfield-cloud.example"], "not_before": "2026-10-10T09:10:35+00:00", "not_after": "2027-01-08T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "All systems go", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(15,'site','billing.larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["billing.larkfield-cloud.example"], "not_before": "2026-09-29T09:10:35+00:00", "not_after": "2026-12-28T09:10:35+00:00", "verdict": "expired"}, "scheme": "https", "status": 200, "title": "Billing", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(16,'site','www.larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "Larkfield Cloud", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(17,'site','larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "valid"}, "scheme": "https", "status": 200, "title": "Larkfield Cloud", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(18,'site','printer.larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "printer.larkfield-cloud.example", "names": ["printer.larkfield-cloud.example"], "not_before": "2026-12-30T09:10:35+00:00", "not_after": "2027-03-31T09:10:35+00:00", "verdict": "untrusted"}, "scheme": "https", "status": 200, "title": "Printer <b>setup</b>", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(19,'site','wiki.larkfield-cloud.example','[]','["web"]','{"answered": true, "certificate": {"issuer": "Made-up Authority", "names": ["app.larkfield-cloud.example", "larkfield-cloud.example", "www.larkfield-cloud.example"], "not_before": "2026-11-21T09:10:35+00:00", "not_after": "2027-03-01T09:10:35+00:00", "verdict": "wrong-name"}, "scheme": "https", "status": 401, "title": "Staff wiki", "server": "BaseHTTP/0.6 Python/3.11.7", "redirect": null}',NULL,NULL,1,NULL,2);
INSERT INTO runs_sharedfinding VALUES(20,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(21,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(22,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(23,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(24,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(25,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(26,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(27,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(28,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(29,'hostname','grafana.alder.example','["crtsh"]','[]',NULL,NULL,NULL,1,NULL,3);
INSERT INTO runs_sharedfinding VALUES(30,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(31,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(32,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(33,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(34,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(35,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(36,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(37,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(38,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(39,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(40,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(41,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(42,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(43,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(44,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(45,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(46,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(47,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(48,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(49,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(50,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(51,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(52,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(53,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(54,'ip','192.168.1.25','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(55,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(56,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(57,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(58,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(59,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(60,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(61,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,NULL,1,NULL,4);
INSERT INTO runs_sharedfinding VALUES(62,'registration','larkfield-cloud.example','[]','["registration"]','{"registered": true, "registrar": "Example Registrar", "expires_at": "2099-03-02T10:00:00+00:00", "statuses": ["client transfer prohibited"], "name_servers": ["ns1.dns.example", "ns2.dns.example"], "asked_at": "2026-12-31T09:10:42+00:00"}',NULL,NULL,3,NULL,2);
INSERT INTO runs_sharedfinding VALUES(63,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(64,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(65,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(66,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(67,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(68,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(69,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(70,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(71,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(72,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(73,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(74,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(75,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(76,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(77,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(78,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(79,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(80,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(81,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(82,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(83,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(84,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,NULL,1,NULL,5);
INSERT INTO runs_sharedfinding VALUES(85,'hostname','intranet.larkfield.example','["zone"]','[]',NULL,NULL,NULL,1,NULL,7);
INSERT INTO runs_sharedfinding VALUES(86,'hostname','www.larkfield.example','["zone"]','[]',NULL,NULL,NULL,1,NULL,7);
INSERT INTO runs_sharedresolution VALUES(1,'larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,'{"NS": ["ns1.dns.test"], "MX": ["10 mx.mail.test"], "CAA": [], "SPF": ["v=spf1 -all"], "DMARC": [], "missing NS": [], "missing MX": []}',1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(2,'www.larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,NULL,1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(3,'app.larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,NULL,1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(4,'status.larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,NULL,1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(5,'wiki.larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,NULL,1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(6,'billing.larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,NULL,1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(7,'printer.larkfield-cloud.example','resolved','["127.0.0.1"]','[]','[]',0,0,NULL,1,NULL,2);
INSERT INTO runs_sharedresolution VALUES(8,'larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'{"NS": ["ns1.dns.test"], "MX": ["10 mx.mail.test"], "CAA": [], "SPF": ["v=spf1 -all"], "DMARC": [], "missing NS": [], "missing MX": []}',1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(9,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(10,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(11,'mail.larkfield.example','resolved','["192.168.1.25"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(12,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(13,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(14,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(15,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(16,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(17,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(18,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,NULL,1,NULL,4);
INSERT INTO runs_sharedresolution VALUES(19,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'{"unregistered": []}',1,NULL,4);
INSERT INTO triage_acceptance VALUES(1,'larkfield.example','private-address','mail.larkfield.example',3,'The office''s mail server, which staff reach over the VPN.',NULL,'demo','2026-12-31 09:10:42.996420');
INSERT INTO triage_mute VALUES(1,'pr-*.preview.tern.example','','One for each pull request',NULL,'demo','2026-12-31 09:10:42.998640');
INSERT INTO triage_profile VALUES('larkfield.example','Shop team','',0);
INSERT INTO triage_profile VALUES('sold.example','','Sold with the hotels.',1);
INSERT INTO triage_profile VALUES('alder.example','Marketing','',0);
INSERT INTO triage_review VALUES(1,'alder.example','hostname','shop.alder.example','expected','','demo','2026-12-31 09:10:43.002814');
INSERT INTO triage_review VALUES(2,'larkfield.example','hostname','shop.larkfield.example','expected','','demo','2026-12-31 09:10:43.002814');
INSERT INTO triage_review VALUES(3,'alder.example','hostname','grafana.alder.example','investigate','Should this be public?','demo','2026-12-31 09:10:43.006164');
INSERT INTO triage_review VALUES(4,'larkfield.example','hostname','grafana.larkfield.example','investigate','Should this be public?','demo','2026-12-31 09:10:43.006164');
INSERT INTO triage_tag VALUES(1,'larkfield.example','eu');
INSERT INTO triage_tag VALUES(2,'larkfield.example','shop');
INSERT INTO triage_tag VALUES(3,'alder.example','brand');
INSERT INTO harvestview_stamp VALUES(1,'7ffaf7a8ee3f42fca0afb8d5294a4766',4,'2026-12-31 09:10:45.344528',4,NULL,NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('django_migrations',95);
INSERT INTO sqlite_sequence VALUES('runs_screenshot',1);
INSERT INTO sqlite_sequence VALUES('inventory_change',29);
INSERT INTO sqlite_sequence VALUES('inventory_asset',68);
INSERT INTO sqlite_sequence VALUES('inventory_problemevent',6);
INSERT INTO sqlite_sequence VALUES('runs_execution',45);
INSERT INTO sqlite_sequence VALUES('runs_grant',4);
INSERT INTO sqlite_sequence VALUES('triage_tag',3);
INSERT INTO sqlite_sequence VALUES('runs_runevent',194);
INSERT INTO sqlite_sequence VALUES('allowances_requesttotal',8);
INSERT INTO sqlite_sequence VALUES('runs_plainfinding',200);
INSERT INTO sqlite_sequence VALUES('runs_checkpoint',15);
INSERT INTO sqlite_sequence VALUES('runs_plainresolution',51);
INSERT INTO sqlite_sequence VALUES('inventory_tally',10);
INSERT INTO sqlite_sequence VALUES('runs_pagesnapshot',3);
INSERT INTO sqlite_sequence VALUES('runs_recipefailure',1);
INSERT INTO sqlite_sequence VALUES('triage_acceptance',1);
INSERT INTO sqlite_sequence VALUES('triage_mute',1);
INSERT INTO sqlite_sequence VALUES('triage_review',4);
INSERT INTO sqlite_sequence VALUES('runs_rungroup',7);
INSERT INTO sqlite_sequence VALUES('runs_sharedfinding',86);
INSERT INTO sqlite_sequence VALUES('runs_sharedresolution',19);
COMMIT;
