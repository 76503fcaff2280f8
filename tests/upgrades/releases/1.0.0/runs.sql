BEGIN;
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
CREATE TABLE "runs_heartbeat" ("holder" varchar(32) NOT NULL PRIMARY KEY, "host" text NOT NULL, "scheduler" bool NOT NULL, "worker" bool NOT NULL, "beat_at" datetime NOT NULL);
CREATE TABLE "runs_runtemplate" ("digest" varchar(32) NOT NULL PRIMARY KEY, "options" text NOT NULL CHECK ((JSON_VALID("options") OR "options" IS NULL)), "sources" text NOT NULL CHECK ((JSON_VALID("sources") OR "sources" IS NULL)), "activities" text NOT NULL CHECK ((JSON_VALID("activities") OR "activities" IS NULL)), "recipe_fingerprints" text NOT NULL CHECK ((JSON_VALID("recipe_fingerprints") OR "recipe_fingerprints" IS NULL)));
CREATE TABLE "runs_grant" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "series" varchar(36) NOT NULL, "target" text NOT NULL, "activity" varchar(2) NOT NULL, "note" text NOT NULL, "granted_by" text NOT NULL, "granted_at" datetime NOT NULL, "expires_at" datetime NULL, "withdrawn_by" text NOT NULL, "withdrawn_at" datetime NULL);
CREATE TABLE "runs_checkpoint" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action" text NOT NULL, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "runs_resolution" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "status" varchar(8) NOT NULL, "a" text NOT NULL CHECK ((JSON_VALID("a") OR "a" IS NULL)), "aaaa" text NOT NULL CHECK ((JSON_VALID("aaaa") OR "aaaa" IS NULL)), "cname" text NOT NULL CHECK ((JSON_VALID("cname") OR "cname" IS NULL)), "wildcard" bool NOT NULL, "dangling" bool NOT NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "resolution_one_per_name" UNIQUE ("run_id", "name"));
CREATE TABLE "runs_recipefailure" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "series" varchar(36) NOT NULL, "target" text NOT NULL, "recipe" text NOT NULL, "cause" text NOT NULL, "detail" text NOT NULL, "since" datetime NOT NULL, "last_at" datetime NOT NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "recipe_failure_latest_only" UNIQUE ("target", "recipe"));
CREATE TABLE "runs_pagesnapshot" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "recipe" text NOT NULL, "url" text NOT NULL, "url_digest" varchar(32) NOT NULL, "worked" bool NOT NULL, "html" text NOT NULL, "captured_at" datetime NOT NULL, "run_id" char(32) NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "snapshot_latest_only" UNIQUE ("target", "recipe", "url_digest", "worked"));
CREATE TABLE "runs_finding" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "type" text NOT NULL, "value" text NOT NULL, "sources" text NOT NULL CHECK ((JSON_VALID("sources") OR "sources" IS NULL)), "actions" text NOT NULL CHECK ((JSON_VALID("actions") OR "actions" IS NULL)), "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "imported_fields" text NULL CHECK ((JSON_VALID("imported_fields") OR "imported_fields" IS NULL)), "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "finding_one_per_value" UNIQUE ("run_id", "type", "value"));
CREATE TABLE "runs_execution" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer NOT NULL, "kind" varchar(6) NOT NULL, "name" text NOT NULL, "status" varchar(12) NOT NULL, "started_at" datetime NULL, "duration_ms" real NOT NULL, "result_count" integer NOT NULL, "stop_reason" text NOT NULL, "error_type" text NOT NULL, "detail" text NOT NULL, "rejected" text NOT NULL CHECK ((JSON_VALID("rejected") OR "rejected" IS NULL)), "retry_at" datetime NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "execution_one_per_producer" UNIQUE ("run_id", "kind", "name"));
CREATE TABLE "runs_runevent" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "sequence" integer NOT NULL, "type" varchar(40) NOT NULL, "version" smallint NOT NULL, "at" datetime NOT NULL, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "event_one_per_sequence" UNIQUE ("run_id", "sequence"));
CREATE UNIQUE INDEX "grant_one_standing_per_target" ON "runs_grant" ("series", "target") WHERE ("series" > '' AND "withdrawn_at" IS NULL);
CREATE INDEX "grant_by_series" ON "runs_grant" ("series", "target");
CREATE INDEX "runs_checkpoint_run_id_d05b2df8" ON "runs_checkpoint" ("run_id");
CREATE INDEX "runs_recipefailure_series_e002fafb" ON "runs_recipefailure" ("series");
CREATE INDEX "runs_recipefailure_run_id_87956c33" ON "runs_recipefailure" ("run_id");
CREATE INDEX "runs_pagesnapshot_run_id_efc5aa2d" ON "runs_pagesnapshot" ("run_id");
CREATE TABLE "runs_run" ("id" char(32) NOT NULL PRIMARY KEY, "target" text NOT NULL, "origin" varchar(8) NOT NULL, "trial" bool NOT NULL, "retry_of" char(32) NULL, "idempotency_key" varchar(64) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "priority" smallint NOT NULL, "turn" bigint NOT NULL, "held_for" varchar(100) NOT NULL, "slot" smallint NULL, "lease_holder" varchar(32) NOT NULL, "lease_expires_at" datetime NULL, "status" varchar(10) NOT NULL, "error" text NOT NULL, "created_at" datetime NOT NULL, "started_at" datetime NULL, "cancellation_requested_at" datetime NULL, "completed_at" datetime NULL, "last_sequence" integer NOT NULL, "evidence_status" varchar(8) NOT NULL, "result_count" integer NOT NULL, "imported_artifacts" text NOT NULL CHECK ((JSON_VALID("imported_artifacts") OR "imported_artifacts" IS NULL)), "inventory_position" integer NULL, "grant_id" bigint NULL REFERENCES "runs_grant" ("id") DEFERRABLE INITIALLY DEFERRED, "template_id" varchar(32) NOT NULL REFERENCES "runs_runtemplate" ("digest") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "run_status_is_known" CHECK ("status" IN ('queued', 'running', 'cancelling', 'completed', 'failed', 'cancelled')), CONSTRAINT "run_leased_while_executing" CHECK ((("lease_expires_at" IS NOT NULL AND "slot" IS NOT NULL AND "status" IN ('running', 'cancelling')) OR (NOT ("status" IN ('running', 'cancelling')) AND "lease_holder" = '' AND "slot" IS NULL))), CONSTRAINT "run_has_an_end_once_finished" CHECK ((("completed_at" IS NOT NULL AND "status" IN ('completed', 'failed', 'cancelled')) OR (NOT ("status" IN ('completed', 'failed', 'cancelled')) AND "completed_at" IS NULL AND "evidence_status" = ''))));
CREATE UNIQUE INDEX "run_one_per_slot" ON "runs_run" ("slot") WHERE "slot" IS NOT NULL;
CREATE INDEX "runs_run_template_id_24efdbb1" ON "runs_run" ("template_id");
CREATE INDEX "run_by_age" ON "runs_run" ("created_at", "id");
CREATE INDEX "run_by_target" ON "runs_run" ("target", "created_at");
CREATE INDEX "run_by_status" ON "runs_run" ("status", "created_at");
CREATE INDEX "run_by_evidence" ON "runs_run" ("evidence_status", "created_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "run_awaits_inventory" ON "runs_run" ("target", "completed_at") WHERE ("completed_at" IS NOT NULL AND "inventory_position" IS NULL AND "started_at" IS NOT NULL AND NOT "trial");
CREATE INDEX "run_queue" ON "runs_run" ("held_for", "priority" DESC, "turn", "created_at") WHERE "status" = 'queued';
CREATE INDEX "run_series_queue" ON "runs_run" ("series", "priority", "turn") WHERE "status" = 'queued';
CREATE UNIQUE INDEX "run_one_per_key" ON "runs_run" ("idempotency_key") WHERE "idempotency_key" > '';
CREATE TABLE "runs_screenshot" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "hostname" text NOT NULL, "url" text NOT NULL, "size" integer NOT NULL, "sha256" varchar(64) NOT NULL, "taken_at" datetime NOT NULL, "png" BLOB NOT NULL, "run_id" char(32) NOT NULL REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "screenshot_one_per_host" UNIQUE ("run_id", "hostname"));
CREATE TABLE "allowances_provider" ("name" text NOT NULL PRIMARY KEY, "settings_digest" varchar(8) NOT NULL, "used_at" real NOT NULL, "window" text NOT NULL CHECK ((JSON_VALID("window") OR "window" IS NULL)), "share" real NOT NULL, "slowed_at" real NOT NULL, "paused_at" real NOT NULL, "paused_until" real NOT NULL, "throttles" integer NOT NULL, "failures" integer NOT NULL, "failed_targets" text NOT NULL CHECK ((JSON_VALID("failed_targets") OR "failed_targets" IS NULL)), "trips" integer NOT NULL, "latencies" text NOT NULL CHECK ((JSON_VALID("latencies") OR "latencies" IS NULL)), "successes" text NOT NULL CHECK ((JSON_VALID("successes") OR "successes" IS NULL)), "last_error" text NOT NULL, "last_error_at" datetime NULL);
CREATE TABLE "allowances_hold" ("run_id" char(32) NOT NULL PRIMARY KEY REFERENCES "runs_run" ("id") DEFERRABLE INITIALLY DEFERRED, "source" varchar(100) NOT NULL, "unanswered_since" datetime NOT NULL, "released" bool NOT NULL);
CREATE TABLE "allowances_requesttotal" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "provider" text NOT NULL, "outcome" varchar(10) NOT NULL, "http_status" smallint NOT NULL, "count" bigint NOT NULL, "seconds" real NOT NULL, CONSTRAINT "total_one_per_kind" UNIQUE ("provider", "outcome", "http_status"));
CREATE INDEX "allowances_provider_used_at_c60b7a34" ON "allowances_provider" ("used_at");
CREATE INDEX "hold_line" ON "allowances_hold" ("released", "source", "unanswered_since");
CREATE TABLE "inventory_target" ("name" text NOT NULL PRIMARY KEY, "version" integer NOT NULL, "position" integer NOT NULL, "standings" text NOT NULL CHECK ((JSON_VALID("standings") OR "standings" IS NULL)), "pairs" text NOT NULL);
CREATE TABLE "inventory_targetcheckpoint" ("target" text NOT NULL PRIMARY KEY, "version" smallint NOT NULL, "position" integer NOT NULL, "data" BLOB NOT NULL);
CREATE TABLE "inventory_asset" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "type" text NOT NULL, "value" text NOT NULL, "search_text" text NOT NULL, "state" varchar(11) NOT NULL, "first_seen" datetime NOT NULL, "last_seen" datetime NOT NULL, "sightings" text NOT NULL CHECK ((JSON_VALID("sightings") OR "sightings" IS NULL)), "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "dns" text NULL CHECK ((JSON_VALID("dns") OR "dns" IS NULL)), CONSTRAINT "asset_one_per_value" UNIQUE ("target", "type", "value"));
CREATE TABLE "inventory_change" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "run_id" char(32) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "at" datetime NOT NULL, "kind" varchar(8) NOT NULL, "type" text NOT NULL, "value" text NOT NULL, "reason" text NOT NULL, "sampled" bool NOT NULL, "old" text NULL CHECK ((JSON_VALID("old") OR "old" IS NULL)), "new" text NULL CHECK ((JSON_VALID("new") OR "new" IS NULL)));
CREATE TABLE "inventory_tally" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "target" text NOT NULL, "run_id" char(32) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "at" datetime NOT NULL, "quarter_hour" integer NOT NULL, "new" integer NOT NULL, "changed" integer NOT NULL, "gone" integer NOT NULL, "returned" integer NOT NULL, "assets_present" integer NOT NULL, "assets_unconfirmed" integer NOT NULL, "assets_gone" integer NOT NULL);
CREATE INDEX "asset_by_type" ON "inventory_asset" ("type", "target", "state");
CREATE INDEX "asset_by_state" ON "inventory_asset" ("state", "target", "type");
CREATE INDEX "change_by_age" ON "inventory_change" ("at", "id");
CREATE INDEX "change_by_target" ON "inventory_change" ("target", "at");
CREATE INDEX "change_by_series" ON "inventory_change" ("series", "at", "kind", "type");
CREATE INDEX "change_by_batch" ON "inventory_change" ("batch", "at");
CREATE INDEX "change_by_run" ON "inventory_change" ("run_id");
CREATE INDEX "change_by_kind" ON "inventory_change" ("kind", "at", "type");
CREATE INDEX "change_by_type" ON "inventory_change" ("type", "at", "kind");
CREATE INDEX "tally_by_target" ON "inventory_tally" ("target", "at");
CREATE INDEX "tally_by_run" ON "inventory_tally" ("run_id");
CREATE INDEX "tally_by_batch" ON "inventory_tally" ("batch", "new", "changed", "gone", "returned");
CREATE INDEX "tally_by_time" ON "inventory_tally" ("quarter_hour", "new", "changed", "gone", "returned");
CREATE VIRTUAL TABLE inventory_search USING fts5(search_text, content='', columnsize=0, detail=none, tokenize='trigram case_sensitive 1');
CREATE TRIGGER event_is_immutable BEFORE UPDATE ON runs_runevent BEGIN SELECT RAISE(ABORT, 'run events cannot be changed'); END;
INSERT INTO django_migrations VALUES(1,'contenttypes','0001_initial','2026-12-25 08:55:42.352621');
INSERT INTO django_migrations VALUES(2,'auth','0001_initial','2026-12-25 08:55:42.361558');
INSERT INTO django_migrations VALUES(3,'access','0001_initial','2026-12-25 08:55:42.368491');
INSERT INTO django_migrations VALUES(4,'admin','0001_initial','2026-12-25 08:55:42.375616');
INSERT INTO django_migrations VALUES(5,'admin','0002_logentry_remove_auto_add','2026-12-25 08:55:42.381659');
INSERT INTO django_migrations VALUES(6,'admin','0003_logentry_add_action_flag_choices','2026-12-25 08:55:42.388336');
INSERT INTO django_migrations VALUES(7,'schedules','0001_initial','2026-12-25 08:55:42.541483');
INSERT INTO django_migrations VALUES(8,'alerts','0001_initial','2026-12-25 08:55:42.554194');
INSERT INTO django_migrations VALUES(9,'runs','0001_initial','2026-12-25 08:55:42.759658');
INSERT INTO django_migrations VALUES(10,'allowances','0001_initial','2026-12-25 08:55:42.776038');
INSERT INTO django_migrations VALUES(11,'contenttypes','0002_remove_content_type_name','2026-12-25 08:55:42.783975');
INSERT INTO django_migrations VALUES(12,'auth','0002_alter_permission_name_max_length','2026-12-25 08:55:42.790697');
INSERT INTO django_migrations VALUES(13,'auth','0003_alter_user_email_max_length','2026-12-25 08:55:42.799432');
INSERT INTO django_migrations VALUES(14,'auth','0004_alter_user_username_opts','2026-12-25 08:55:42.806356');
INSERT INTO django_migrations VALUES(15,'auth','0005_alter_user_last_login_null','2026-12-25 08:55:42.813190');
INSERT INTO django_migrations VALUES(16,'auth','0006_require_contenttypes_0002','2026-12-25 08:55:42.814342');
INSERT INTO django_migrations VALUES(17,'auth','0007_alter_validators_add_error_messages','2026-12-25 08:55:42.821065');
INSERT INTO django_migrations VALUES(18,'auth','0008_alter_user_username_max_length','2026-12-25 08:55:42.827741');
INSERT INTO django_migrations VALUES(19,'auth','0009_alter_user_last_name_max_length','2026-12-25 08:55:42.834598');
INSERT INTO django_migrations VALUES(20,'auth','0010_alter_group_name_max_length','2026-12-25 08:55:42.841618');
INSERT INTO django_migrations VALUES(21,'auth','0011_update_proxy_permissions','2026-12-25 08:55:42.843167');
INSERT INTO django_migrations VALUES(22,'auth','0012_alter_user_first_name_max_length','2026-12-25 08:55:42.849504');
INSERT INTO django_migrations VALUES(23,'axes','0001_initial','2026-12-25 08:55:42.852479');
INSERT INTO django_migrations VALUES(24,'axes','0002_auto_20151217_2044','2026-12-25 08:55:42.867214');
INSERT INTO django_migrations VALUES(25,'axes','0003_auto_20160322_0929','2026-12-25 08:55:42.882066');
INSERT INTO django_migrations VALUES(26,'axes','0004_auto_20181024_1538','2026-12-25 08:55:42.895624');
INSERT INTO django_migrations VALUES(27,'axes','0005_remove_accessattempt_trusted','2026-12-25 08:55:42.898248');
INSERT INTO django_migrations VALUES(28,'axes','0006_remove_accesslog_trusted','2026-12-25 08:55:42.900607');
INSERT INTO django_migrations VALUES(29,'axes','0007_alter_accessattempt_unique_together','2026-12-25 08:55:42.903325');
INSERT INTO django_migrations VALUES(30,'axes','0008_accessfailurelog','2026-12-25 08:55:42.905194');
INSERT INTO django_migrations VALUES(31,'axes','0009_add_session_hash','2026-12-25 08:55:42.907518');
INSERT INTO django_migrations VALUES(32,'axes','0010_accessattemptexpiration','2026-12-25 08:55:42.910567');
INSERT INTO django_migrations VALUES(33,'django_q','0001_initial','2026-12-25 08:55:42.915031');
INSERT INTO django_migrations VALUES(34,'django_q','0002_auto_20150630_1624','2026-12-25 08:55:42.918990');
INSERT INTO django_migrations VALUES(35,'django_q','0003_auto_20150708_1326','2026-12-25 08:55:42.926834');
INSERT INTO django_migrations VALUES(36,'django_q','0004_auto_20150710_1043','2026-12-25 08:55:42.931723');
INSERT INTO django_migrations VALUES(37,'django_q','0005_auto_20150718_1506','2026-12-25 08:55:42.936337');
INSERT INTO django_migrations VALUES(38,'django_q','0006_auto_20150805_1817','2026-12-25 08:55:42.940653');
INSERT INTO django_migrations VALUES(39,'django_q','0007_ormq','2026-12-25 08:55:42.942491');
INSERT INTO django_migrations VALUES(40,'django_q','0008_auto_20160224_1026','2026-12-25 08:55:42.944821');
INSERT INTO django_migrations VALUES(41,'django_q','0009_auto_20171009_0915','2026-12-25 08:55:42.947164');
INSERT INTO django_migrations VALUES(42,'django_q','0010_auto_20200610_0856','2026-12-25 08:55:42.954853');
INSERT INTO django_migrations VALUES(43,'django_q','0011_auto_20200628_1055','2026-12-25 08:55:42.960440');
INSERT INTO django_migrations VALUES(44,'django_q','0012_auto_20200702_1608','2026-12-25 08:55:42.962912');
INSERT INTO django_migrations VALUES(45,'django_q','0013_task_attempt_count','2026-12-25 08:55:42.965661');
INSERT INTO django_migrations VALUES(46,'django_q','0014_schedule_cluster','2026-12-25 08:55:42.968252');
INSERT INTO django_migrations VALUES(47,'django_q','0015_alter_schedule_schedule_type','2026-12-25 08:55:42.970643');
INSERT INTO django_migrations VALUES(48,'django_q','0016_schedule_intended_date_kwarg','2026-12-25 08:55:42.972922');
INSERT INTO django_migrations VALUES(49,'django_q','0017_task_cluster_alter','2026-12-25 08:55:42.979922');
INSERT INTO django_migrations VALUES(50,'django_q','0018_task_success_index','2026-12-25 08:55:42.983229');
INSERT INTO django_migrations VALUES(51,'django_q','0019_alter_task_options_alter_ormq_key_alter_ormq_lock_and_more','2026-12-25 08:55:43.035169');
INSERT INTO django_migrations VALUES(52,'harvestview','0001_initial','2026-12-25 08:55:43.037318');
INSERT INTO django_migrations VALUES(53,'inventory','0001_initial','2026-12-25 08:55:43.050452');
INSERT INTO django_migrations VALUES(54,'inventory','0002_search_index','2026-12-25 08:55:43.079635');
INSERT INTO django_migrations VALUES(55,'runs','0002_append_only_events','2026-12-25 08:55:43.112494');
INSERT INTO django_migrations VALUES(56,'sessions','0001_initial','2026-12-25 08:55:43.114851');
INSERT INTO runs_runtemplate VALUES('41380c9705d6b8a964d337bbf8b13890','{"sources": ["certspotter", "crtsh", "hackertarget"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": null, "no_hosts": false, "proxies": false, "dns_resolve": true, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["certspotter", "crtsh", "hackertarget"]','["P0", "P1"]','{}');
INSERT INTO runs_runtemplate VALUES('095f2b933c7296785fa3fcd93ab921fc','{"sources": ["crtsh", "rapiddns"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["crtsh", "rapiddns"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('17896e56fa81645125c20f642f4368ba','{"sources": [], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [{"name": "offices", "url": "http://127.0.0.1:46179/offices", "render": false, "wait_for": null, "fields": {"city": {"css": "h3", "xpath": null, "attribute": null, "required": true}, "street": {"css": "p", "xpath": null, "attribute": null, "required": true}}, "item": "ul.offices li", "key": "city", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}, {"name": "jobs", "url": "http://127.0.0.1:46179/jobs", "render": false, "wait_for": null, "fields": {"title": {"css": "h3", "xpath": null, "attribute": null, "required": true}}, "item": "ul.jobs li", "key": "title", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}], "priority": "normal"}','[]','["P2"]','{"offices": "f0c3ab3c9ed027e8", "jobs": "c2bda00614a0a10c"}');
INSERT INTO runs_runtemplate VALUES('e93e3c5367cf9dff5f5568e9b6e530a3','{"sources": ["certspotter", "crtsh", "hackertarget", "rapiddns", "virustotal"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "high"}','["certspotter", "crtsh", "hackertarget", "rapiddns", "virustotal"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('cf1257a46f7aa2c98e594dd9789d7f65','{"sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["crtsh"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('c92809ffaef8308f4601a397b2dad6fe','{"sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "low"}','["crtsh"]','["P0"]','{}');
INSERT INTO runs_grant VALUES(1,'5979ce58-fe2b-4fd3-946a-61e2626e9847','larkfield.example','P1','Our own zones','demo','2026-11-27 03:00:00.079463','2027-01-04 04:00:00','',NULL);
INSERT INTO runs_grant VALUES(2,'443cf6b3-c8a0-410e-9c9b-3a96474e2c38','127.0.0.1','P2','The demo''s own site','demo','2026-11-27 03:00:00.090924',NULL,'',NULL);
INSERT INTO runs_checkpoint VALUES(3,'page:offices','{"finished": ["http://127.0.0.1:46179/offices"]}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_checkpoint VALUES(4,'page:offices','{"finished": ["http://127.0.0.1:46179/offices"]}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_checkpoint VALUES(5,'page:offices','{"finished": ["http://127.0.0.1:46179/offices"]}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_resolution VALUES(7,'mail.larkfield.example','resolved','["192.0.2.11"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(8,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(9,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(10,'larkfield.example','no-data','[]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(11,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(12,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(13,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(14,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(15,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(16,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(17,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(18,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_resolution VALUES(19,'larkfield.example','no-data','[]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(20,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(21,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(22,'mail.larkfield.example','resolved','["192.0.2.11"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(23,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(24,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(25,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(26,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(27,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(28,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(29,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_resolution VALUES(30,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_recipefailure VALUES(1,'443cf6b3-c8a0-410e-9c9b-3a96474e2c38','127.0.0.1','jobs','selector-missing','The item selector ''ul.jobs li'' matched nothing.','2026-12-24 04:00:00.152438','2026-12-25 06:00:00.054614','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_pagesnapshot VALUES(1,'127.0.0.1','offices','http://127.0.0.1:46179/offices','b1a28223d1804c42a624ddf99f42687c',1,'<h1>Offices</h1><ul class="offices"><li><h3>Bern</h3><p>Marktgasse 1</p></li><li><h3>Leeds</h3><p>40 Canal Wharf</p></li><li><h3>Zürich</h3><p>Seeweg 3</p></li><li><h3>Oslo</h3><p>Kaigata 4</p></li></ul>','2026-12-25 06:00:00.048801','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_pagesnapshot VALUES(2,'127.0.0.1','jobs','http://127.0.0.1:46179/jobs','8940e5b85ffef26a0d958a27f1d12f94',1,'<h1>Jobs</h1><ul class="jobs"><li><h3>Night porter</h3></li></ul>','2026-11-27 06:00:00.044552',NULL);
INSERT INTO runs_pagesnapshot VALUES(3,'127.0.0.1','jobs','http://127.0.0.1:46179/jobs','8940e5b85ffef26a0d958a27f1d12f94',0,'<h1>Jobs</h1><ul class="vacancies"><li><h3>Night porter</h3></li></ul>','2026-12-25 06:00:00.051076','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_finding VALUES(30,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(31,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(32,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(33,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(34,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(35,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(36,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(37,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(38,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(39,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(40,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(41,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(42,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(43,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(44,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(45,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(46,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(47,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(48,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(49,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(50,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(51,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(52,'ip','192.0.2.11','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(53,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(54,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(55,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(56,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(57,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(58,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(59,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(60,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(61,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_finding VALUES(62,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_finding VALUES(63,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_finding VALUES(64,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_finding VALUES(65,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_finding VALUES(66,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(67,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(68,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(69,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(70,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(71,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(72,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(73,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(74,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_finding VALUES(75,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_finding VALUES(76,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_finding VALUES(77,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_finding VALUES(78,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_finding VALUES(79,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(80,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(81,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(82,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(83,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(84,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(85,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(86,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(87,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(88,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(89,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(90,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(91,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(92,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(93,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(94,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(95,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(96,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(97,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(98,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(99,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(100,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(101,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(102,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(103,'ip','192.0.2.11','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(104,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(105,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(106,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(107,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(108,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(109,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(110,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_finding VALUES(111,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(112,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(113,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(114,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(115,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(116,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(117,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(118,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(119,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_finding VALUES(120,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_finding VALUES(121,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_finding VALUES(122,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_finding VALUES(123,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_finding VALUES(124,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(125,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(126,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(127,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(128,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(129,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(130,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(131,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(132,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(133,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(134,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(135,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(136,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(137,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(138,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(139,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(140,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(141,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(142,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(143,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(144,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_finding VALUES(145,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_execution VALUES(9,0,'source','certspotter','completed','2026-12-24 04:00:00.099214',15.2125859995067,11,'','','','{}',NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_execution VALUES(10,1,'source','crtsh','completed','2026-12-24 04:00:00.099240',1.26280280001083156093e+01,11,'','','','{}',NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_execution VALUES(11,2,'source','hackertarget','completed','2026-12-24 04:00:00.099255',9.82265499987988732755e+00,22,'','','','{}',NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_execution VALUES(12,3,'action','dns-resolve','completed','2026-12-24 04:00:00.103034',2.87006379994636517949e+01,21,'','','','{}',NULL,'7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_execution VALUES(13,0,'action','page:offices','completed','2026-12-24 04:00:00.148520',1.2171771999419433996e+01,4,'','','','{}',NULL,'04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_execution VALUES(14,1,'action','page:jobs','failed','2026-12-24 04:00:00.150163',4.37756099927355535328e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_execution VALUES(15,0,'source','crtsh','completed','2026-12-24 04:00:00.182741',8.51075500031584,9,'','','','{}',NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_execution VALUES(16,1,'source','rapiddns','failed','2026-12-24 04:00:00.182760',6.16257000001496635377e+00,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_execution VALUES(17,0,'action','page:offices','completed','2026-12-24 06:00:00.044770',1.39931889998479164205e+01,4,'','','','{}',NULL,'5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_execution VALUES(18,1,'action','page:jobs','failed','2026-12-24 06:00:00.046360',5.58169099986116634681e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_execution VALUES(19,0,'source','certspotter','completed','2026-12-25 04:00:00.071944',1.33171010002115508541e+01,11,'','','','{}',NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_execution VALUES(20,1,'source','crtsh','completed','2026-12-25 04:00:00.071971',7.68349400004808558151e+00,11,'','','','{}',NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_execution VALUES(21,2,'source','hackertarget','completed','2026-12-25 04:00:00.071985',8.99286900039442116394e+00,22,'','','','{}',NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_execution VALUES(22,3,'action','dns-resolve','completed','2026-12-25 04:00:00.076515',3.18981270002041128464e+01,21,'','','','{}',NULL,'2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_execution VALUES(23,0,'source','crtsh','completed','2026-12-25 05:00:00.035045',9.78140799998072907328e+00,9,'','','','{}',NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_execution VALUES(24,1,'source','rapiddns','failed','2026-12-25 05:00:00.035067',7.1541699999215779826e+00,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_execution VALUES(25,0,'action','page:offices','completed','2026-12-25 06:00:00.048711',1.62721139995483099482e+01,4,'','','','{}',NULL,'773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_execution VALUES(26,1,'action','page:jobs','failed','2026-12-25 06:00:00.051027',6.08308100072463275864e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_execution VALUES(27,0,'source','certspotter','completed','2026-12-25 06:00:00.146107',1.46126210001966683194e+01,11,'','','','{}',NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_execution VALUES(28,1,'source','crtsh','completed','2026-12-25 06:00:00.146135',7.39699600035237381234e+00,11,'','','','{}',NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_execution VALUES(29,2,'source','hackertarget','completed','2026-12-25 06:00:00.146149',1.09047260002625989727e+01,22,'','','','{}',NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_execution VALUES(30,3,'source','rapiddns','failed','2026-12-25 06:00:00.146642',6.1102620002202456817e+00,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_execution VALUES(31,4,'source','virustotal','skipped','2026-12-25 06:00:00.150777',4.7599299978173803538e-01,0,'missing-credentials','','No key is set. Get a key from VirusTotal, set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart.','{}',NULL,'0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_execution VALUES(32,0,'source','crtsh','rate-limited','2026-12-25 08:55:48.139518',1.01219379994290648028e+01,0,'http-429','','crt.sh is being asked too often (HTTP 429).','{}','2026-12-25 09:55:48.139563','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(38,1,'run.queued',1,'2026-12-24 04:00:00.008065','{"priority": "normal"}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(39,1,'run.queued',1,'2026-12-24 04:00:00.023068','{"priority": "normal"}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(40,1,'run.queued',1,'2026-12-24 04:00:00.037565','{"priority": "normal"}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(41,2,'run.started',1,'2026-12-24 04:00:00.047994','{}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(42,3,'execution.started',1,'2026-12-24 04:00:00.109427','{"source": "certspotter"}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(43,4,'execution.started',1,'2026-12-24 04:00:00.109427','{"source": "crtsh"}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(44,5,'execution.started',1,'2026-12-24 04:00:00.109427','{"source": "hackertarget"}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(45,6,'findings.stored',1,'2026-12-24 04:00:00.109427','{"source": "hackertarget", "count": 22}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(46,7,'execution.finished',1,'2026-12-24 04:00:00.109427','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(47,8,'findings.stored',1,'2026-12-24 04:00:00.109427','{"source": "crtsh", "count": 11}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(48,9,'execution.finished',1,'2026-12-24 04:00:00.109427','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(49,10,'findings.stored',1,'2026-12-24 04:00:00.109427','{"source": "certspotter", "count": 11}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(50,11,'execution.finished',1,'2026-12-24 04:00:00.109427','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(51,12,'execution.started',1,'2026-12-24 04:00:00.109427','{"action": "dns-resolve"}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(52,13,'findings.stored',1,'2026-12-24 04:00:00.109427','{"action": "dns-resolve", "count": 21}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(53,14,'execution.finished',1,'2026-12-24 04:00:00.109427','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(54,15,'run.completed',1,'2026-12-24 04:00:00.109427','{"evidence_status": "complete", "result_count": 32, "error": null}','7e14ff55680f442cb77b237f6f132c20');
INSERT INTO runs_runevent VALUES(55,2,'run.started',1,'2026-12-24 04:00:00.126094','{}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(56,3,'execution.started',1,'2026-12-24 04:00:00.153924','{"action": "page:offices"}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(57,4,'page.fetched',1,'2026-12-24 04:00:00.153924','{"recipe": "offices", "url": "http://127.0.0.1:46179/offices", "status": 200, "depth": 0}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(58,5,'page.extracted',1,'2026-12-24 04:00:00.153924','{"recipe": "offices", "url": "http://127.0.0.1:46179/offices", "records": 4, "links": 0}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(59,6,'findings.stored',1,'2026-12-24 04:00:00.153924','{"action": "page:offices", "count": 4}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(60,7,'execution.finished',1,'2026-12-24 04:00:00.153924','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(61,8,'execution.started',1,'2026-12-24 04:00:00.153924','{"action": "page:jobs"}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(62,9,'page.fetched',1,'2026-12-24 04:00:00.153924','{"recipe": "jobs", "url": "http://127.0.0.1:46179/jobs", "status": 200, "depth": 0}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(63,10,'page.failed',1,'2026-12-24 04:00:00.153924','{"recipe": "jobs", "url": "http://127.0.0.1:46179/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(64,11,'execution.finished',1,'2026-12-24 04:00:00.153924','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(65,12,'run.completed',1,'2026-12-24 04:00:00.153924','{"evidence_status": "partial", "result_count": 4, "error": null}','04918f3073b843479c573d79d3653cfd');
INSERT INTO runs_runevent VALUES(66,2,'run.started',1,'2026-12-24 04:00:00.168038','{}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(67,3,'execution.started',1,'2026-12-24 04:00:00.184202','{"source": "crtsh"}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(68,4,'execution.started',1,'2026-12-24 04:00:00.184202','{"source": "rapiddns"}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(69,5,'findings.stored',1,'2026-12-24 04:00:00.184202','{"source": "crtsh", "count": 9}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(70,6,'execution.finished',1,'2026-12-24 04:00:00.184202','{"source": "crtsh", "status": "completed", "result_count": 9, "stop_reason": null, "detail": ""}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(71,7,'request.failed',1,'2026-12-24 04:00:00.184202','{"source": "rapiddns", "url": "http://127.0.0.1:60505/rapiddns/subdomain/alder.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(72,8,'execution.finished',1,'2026-12-24 04:00:00.184202','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(73,9,'run.completed',1,'2026-12-24 04:00:00.184202','{"evidence_status": "partial", "result_count": 9, "error": null}','2fa0ff97359e4fb29fa9941eb2d8fbb6');
INSERT INTO runs_runevent VALUES(74,1,'run.queued',1,'2026-12-24 06:00:00.008887','{"priority": "normal"}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(75,2,'run.started',1,'2026-12-24 06:00:00.019275','{}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(76,3,'execution.started',1,'2026-12-24 06:00:00.049973','{"action": "page:offices"}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(77,4,'page.fetched',1,'2026-12-24 06:00:00.049973','{"recipe": "offices", "url": "http://127.0.0.1:46179/offices", "status": 200, "depth": 0}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(78,5,'page.extracted',1,'2026-12-24 06:00:00.049973','{"recipe": "offices", "url": "http://127.0.0.1:46179/offices", "records": 4, "links": 0}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(79,6,'findings.stored',1,'2026-12-24 06:00:00.049973','{"action": "page:offices", "count": 4}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(80,7,'execution.finished',1,'2026-12-24 06:00:00.049973','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(81,8,'execution.started',1,'2026-12-24 06:00:00.049973','{"action": "page:jobs"}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(82,9,'page.fetched',1,'2026-12-24 06:00:00.049973','{"recipe": "jobs", "url": "http://127.0.0.1:46179/jobs", "status": 200, "depth": 0}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(83,10,'page.failed',1,'2026-12-24 06:00:00.049973','{"recipe": "jobs", "url": "http://127.0.0.1:46179/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(84,11,'execution.finished',1,'2026-12-24 06:00:00.049973','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(85,12,'run.completed',1,'2026-12-24 06:00:00.049973','{"evidence_status": "partial", "result_count": 4, "error": null}','5fe58e7eb6c8429b8aa6114fbfebb81c');
INSERT INTO runs_runevent VALUES(86,1,'run.queued',1,'2026-12-25 04:00:00.008871','{"priority": "normal"}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(87,2,'run.started',1,'2026-12-25 04:00:00.019316','{}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(88,3,'execution.started',1,'2026-12-25 04:00:00.082632','{"source": "certspotter"}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(89,4,'execution.started',1,'2026-12-25 04:00:00.082632','{"source": "crtsh"}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(90,5,'execution.started',1,'2026-12-25 04:00:00.082632','{"source": "hackertarget"}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(91,6,'findings.stored',1,'2026-12-25 04:00:00.082632','{"source": "crtsh", "count": 11}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(92,7,'execution.finished',1,'2026-12-25 04:00:00.082632','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(93,8,'findings.stored',1,'2026-12-25 04:00:00.082632','{"source": "hackertarget", "count": 22}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(94,9,'execution.finished',1,'2026-12-25 04:00:00.082632','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(95,10,'findings.stored',1,'2026-12-25 04:00:00.082632','{"source": "certspotter", "count": 11}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(96,11,'execution.finished',1,'2026-12-25 04:00:00.082632','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(97,12,'execution.started',1,'2026-12-25 04:00:00.082632','{"action": "dns-resolve"}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(98,13,'findings.stored',1,'2026-12-25 04:00:00.082632','{"action": "dns-resolve", "count": 21}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(99,14,'execution.finished',1,'2026-12-25 04:00:00.082632','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(100,15,'run.completed',1,'2026-12-25 04:00:00.082632','{"evidence_status": "complete", "result_count": 32, "error": null}','2329e56ad203483cbb6ab0d3cef6ae72');
INSERT INTO runs_runevent VALUES(101,1,'run.queued',1,'2026-12-25 05:00:00.009336','{"priority": "normal"}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(102,2,'run.started',1,'2026-12-25 05:00:00.018712','{}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(103,3,'execution.started',1,'2026-12-25 05:00:00.036607','{"source": "crtsh"}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(104,4,'execution.started',1,'2026-12-25 05:00:00.036607','{"source": "rapiddns"}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(105,5,'findings.stored',1,'2026-12-25 05:00:00.036607','{"source": "crtsh", "count": 9}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(106,6,'execution.finished',1,'2026-12-25 05:00:00.036607','{"source": "crtsh", "status": "completed", "result_count": 9, "stop_reason": null, "detail": ""}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(107,7,'request.failed',1,'2026-12-25 05:00:00.036607','{"source": "rapiddns", "url": "http://127.0.0.1:60505/rapiddns/subdomain/alder.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(108,8,'execution.finished',1,'2026-12-25 05:00:00.036607','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(109,9,'run.completed',1,'2026-12-25 05:00:00.036607','{"evidence_status": "partial", "result_count": 9, "error": null}','1d205693083946a8ad365c6a3f18d0ab');
INSERT INTO runs_runevent VALUES(110,1,'run.queued',1,'2026-12-25 06:00:00.008899','{"priority": "normal"}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(111,2,'run.started',1,'2026-12-25 06:00:00.019360','{}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(112,3,'execution.started',1,'2026-12-25 06:00:00.056875','{"action": "page:offices"}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(113,4,'page.fetched',1,'2026-12-25 06:00:00.056875','{"recipe": "offices", "url": "http://127.0.0.1:46179/offices", "status": 200, "depth": 0}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(114,5,'page.extracted',1,'2026-12-25 06:00:00.056875','{"recipe": "offices", "url": "http://127.0.0.1:46179/offices", "records": 4, "links": 0}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(115,6,'findings.stored',1,'2026-12-25 06:00:00.056875','{"action": "page:offices", "count": 4}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(116,7,'execution.finished',1,'2026-12-25 06:00:00.056875','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(117,8,'execution.started',1,'2026-12-25 06:00:00.056875','{"action": "page:jobs"}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(118,9,'page.fetched',1,'2026-12-25 06:00:00.056875','{"recipe": "jobs", "url": "http://127.0.0.1:46179/jobs", "status": 200, "depth": 0}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(119,10,'page.failed',1,'2026-12-25 06:00:00.056875','{"recipe": "jobs", "url": "http://127.0.0.1:46179/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(120,11,'execution.finished',1,'2026-12-25 06:00:00.056875','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(121,12,'run.completed',1,'2026-12-25 06:00:00.056875','{"evidence_status": "partial", "result_count": 4, "error": null}','773144176a3f47929d040f5e9b71f8aa');
INSERT INTO runs_runevent VALUES(122,1,'run.queued',1,'2026-12-25 06:00:00.112462','{"priority": "high"}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(123,2,'run.started',1,'2026-12-25 06:00:00.123031','{}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(124,3,'execution.started',1,'2026-12-25 06:00:00.152933','{"source": "certspotter"}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(125,4,'execution.started',1,'2026-12-25 06:00:00.152933','{"source": "crtsh"}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(126,5,'execution.started',1,'2026-12-25 06:00:00.152933','{"source": "hackertarget"}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(127,6,'findings.stored',1,'2026-12-25 06:00:00.152933','{"source": "crtsh", "count": 11}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(128,7,'execution.finished',1,'2026-12-25 06:00:00.152933','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(129,8,'execution.started',1,'2026-12-25 06:00:00.152933','{"source": "rapiddns"}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(130,9,'findings.stored',1,'2026-12-25 06:00:00.152933','{"source": "certspotter", "count": 11}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(131,10,'execution.finished',1,'2026-12-25 06:00:00.152933','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(132,11,'findings.stored',1,'2026-12-25 06:00:00.152933','{"source": "hackertarget", "count": 22}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(133,12,'execution.finished',1,'2026-12-25 06:00:00.152933','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(134,13,'execution.started',1,'2026-12-25 06:00:00.152933','{"source": "virustotal"}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(135,14,'execution.finished',1,'2026-12-25 06:00:00.152933','{"source": "virustotal", "status": "skipped", "result_count": 0, "stop_reason": "missing-credentials", "detail": "No key is set. Get a key from VirusTotal, set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart."}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(136,15,'request.failed',1,'2026-12-25 06:00:00.152933','{"source": "rapiddns", "url": "http://127.0.0.1:60505/rapiddns/subdomain/larkfield.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(137,16,'execution.finished',1,'2026-12-25 06:00:00.152933','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(138,17,'run.completed',1,'2026-12-25 06:00:00.152933','{"evidence_status": "partial", "result_count": 22, "error": null}','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO runs_runevent VALUES(139,1,'run.queued',1,'2026-12-25 08:55:48.029627','{"priority": "normal"}','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(140,2,'run.started',1,'2026-12-25 08:55:48.113426','{}','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(141,3,'execution.started',1,'2026-12-25 08:55:48.140673','{"source": "crtsh"}','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(142,4,'request.failed',1,'2026-12-25 08:55:48.140673','{"source": "crtsh", "url": "http://127.0.0.1:60505/crtsh/", "status": 429, "reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429).", "attempt": 1}','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(143,5,'execution.finished',1,'2026-12-25 08:55:48.140673','{"source": "crtsh", "status": "rate-limited", "result_count": 0, "stop_reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429)."}','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(144,6,'run.completed',1,'2026-12-25 08:55:48.140673','{"evidence_status": "partial", "result_count": 0, "error": null}','e7f4f900040d440a80fc3667a4bbf488');
INSERT INTO runs_runevent VALUES(145,1,'run.queued',1,'2026-12-25 08:55:48.189512','{"priority": "low"}','816a1c5295725b889cc8c53f0e73a825');
INSERT INTO runs_runevent VALUES(146,2,'run.held',1,'2026-12-25 08:55:48.193350','{"source": "crtsh"}','816a1c5295725b889cc8c53f0e73a825');
INSERT INTO runs_run VALUES('7e14ff55680f442cb77b237f6f132c20','larkfield.example','local',0,NULL,'','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847',1,1,'',NULL,'',NULL,'completed','','2026-12-24 04:00:00.008065','2026-12-24 04:00:00.047451',NULL,'2026-12-24 04:00:00.108919',15,'complete',32,'[]',2,1,'41380c9705d6b8a964d337bbf8b13890');
INSERT INTO runs_run VALUES('04918f3073b843479c573d79d3653cfd','127.0.0.1','local',0,NULL,'','d8980f86-9017-4360-9cd9-276dc98c581c','443cf6b3-c8a0-410e-9c9b-3a96474e2c38',1,2,'',NULL,'',NULL,'completed','','2026-12-24 04:00:00.023068','2026-12-24 04:00:00.125512',NULL,'2026-12-24 04:00:00.153548',12,'partial',4,'[]',2,2,'17896e56fa81645125c20f642f4368ba');
INSERT INTO runs_run VALUES('2fa0ff97359e4fb29fa9941eb2d8fbb6','alder.example','local',0,NULL,'','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4',1,2,'',NULL,'',NULL,'completed','','2026-12-24 04:00:00.037565','2026-12-24 04:00:00.167496',NULL,'2026-12-24 04:00:00.183845',9,'partial',9,'[]',2,NULL,'095f2b933c7296785fa3fcd93ab921fc');
INSERT INTO runs_run VALUES('5fe58e7eb6c8429b8aa6114fbfebb81c','127.0.0.1','local',0,NULL,'','067d2afc-fb9b-4ac7-8b37-13cdb60f760c','443cf6b3-c8a0-410e-9c9b-3a96474e2c38',1,1,'',NULL,'',NULL,'completed','','2026-12-24 06:00:00.008887','2026-12-24 06:00:00.018676',NULL,'2026-12-24 06:00:00.049594',12,'partial',4,'[]',3,2,'17896e56fa81645125c20f642f4368ba');
INSERT INTO runs_run VALUES('2329e56ad203483cbb6ab0d3cef6ae72','larkfield.example','local',0,NULL,'','304acc18-d643-4cb6-9132-c48d687f92e7','5979ce58-fe2b-4fd3-946a-61e2626e9847',1,1,'',NULL,'',NULL,'completed','','2026-12-25 04:00:00.008871','2026-12-25 04:00:00.018734',NULL,'2026-12-25 04:00:00.082085',15,'complete',32,'[]',3,1,'41380c9705d6b8a964d337bbf8b13890');
INSERT INTO runs_run VALUES('1d205693083946a8ad365c6a3f18d0ab','alder.example','local',0,NULL,'','017da585-18b8-4fc7-8ea6-80a05781fd6f','f2399a17-43e5-4e4a-8091-9322f24d7bc4',1,1,'',NULL,'',NULL,'completed','','2026-12-25 05:00:00.009336','2026-12-25 05:00:00.018167',NULL,'2026-12-25 05:00:00.036242',9,'partial',9,'[]',3,NULL,'095f2b933c7296785fa3fcd93ab921fc');
INSERT INTO runs_run VALUES('773144176a3f47929d040f5e9b71f8aa','127.0.0.1','local',0,NULL,'','fa1dd4a3-2c2d-46b3-8c6c-b4f5daa7e9e8','443cf6b3-c8a0-410e-9c9b-3a96474e2c38',1,1,'',NULL,'',NULL,'completed','','2026-12-25 06:00:00.008899','2026-12-25 06:00:00.018758',NULL,'2026-12-25 06:00:00.056227',12,'partial',4,'[]',4,2,'17896e56fa81645125c20f642f4368ba');
INSERT INTO runs_run VALUES('0fc7f3f4bf5b473e85ac808687a4b5e4','larkfield.example','local',0,NULL,'','','',2,1,'',NULL,'',NULL,'completed','','2026-12-25 06:00:00.112462','2026-12-25 06:00:00.122186',NULL,'2026-12-25 06:00:00.152538',17,'partial',22,'[]',4,NULL,'e93e3c5367cf9dff5f5568e9b6e530a3');
INSERT INTO runs_run VALUES('e7f4f900040d440a80fc3667a4bbf488','parked.example','local',0,NULL,'','d0e3a849-698c-472b-9769-17d1d0534f1b','8c6907a1-0460-4e08-a41a-faea3f908fb4',1,1,'',NULL,'',NULL,'completed','','2026-12-25 08:55:48.029627','2026-12-25 08:55:48.111899',NULL,'2026-12-25 08:55:48.140171',6,'partial',0,'[]',1,NULL,'cf1257a46f7aa2c98e594dd9789d7f65');
INSERT INTO runs_run VALUES('816a1c5295725b889cc8c53f0e73a825','parked.example','local',0,'e7f4f900040d440a80fc3667a4bbf488','','d0e3a849-698c-472b-9769-17d1d0534f1b','8c6907a1-0460-4e08-a41a-faea3f908fb4',0,1,'crtsh',NULL,'',NULL,'queued','','2026-12-25 08:55:48.189512',NULL,NULL,NULL,2,'',0,'[]',NULL,NULL,'c92809ffaef8308f4601a397b2dad6fe');
INSERT INTO runs_screenshot VALUES(1,'www.larkfield.example','https://www.larkfield.example/',4,'0000000000000000000000000000000000000000000000000000000000000000','2026-12-25 06:00:00.152538',X'89504E47','0fc7f3f4bf5b473e85ac808687a4b5e4');
INSERT INTO allowances_provider VALUES('certspotter','66c283ed',1.79818894583099031449e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[6.7, 1.3, 4.4, 0.8, 3.9, 1.7, 4.2, 1.9]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('crtsh','2f5f3ce1',1.79818894820200943945e+09,'[]',1.0,0.0,1.79818894813200378423e+09,1.79819254813200378418e+09,1,0,'[]',0,'[6.1, 4.9, 2.4, 3.8, 3.0, 4.9, 3.6]','[true, true, true, true, true, true, true, false]','crt.sh is being asked too often (HTTP 429).','2026-12-25 08:55:48.202957');
INSERT INTO allowances_provider VALUES('hackertarget','8872c502',1.79818894583300209043e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[6.3, 1.1, 2.1, 2.7]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('rapiddns','318fb899',1.79818894583300209043e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[2.3, 2.2, 2.5, 1.7]','[true, false, false, false]','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','2026-12-25 06:00:00.166037');
INSERT INTO allowances_provider VALUES('host:127.0.0.1','',1.79818894574400639529e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[3.6, 0.8, 1.2, 0.7, 3.1, 0.7, 1.2, 0.6, 3.6, 0.9, 1.5, 0.8, 4.1, 1.0, 1.6, 0.9]','[]','',NULL);
INSERT INTO allowances_hold VALUES('816a1c5295725b889cc8c53f0e73a825','crtsh','1970-01-01 00:00:00',0);
INSERT INTO allowances_requesttotal VALUES(1,'certspotter','answered',200,8,2.49494919999051489867e-02);
INSERT INTO allowances_requesttotal VALUES(2,'crtsh','answered',200,7,2.85525719991710502654e-02);
INSERT INTO allowances_requesttotal VALUES(3,'hackertarget','answered',200,4,1.22266860007584909908e-02);
INSERT INTO allowances_requesttotal VALUES(4,'rapiddns','answered',200,1,2.26789400039706379175e-03);
INSERT INTO allowances_requesttotal VALUES(5,'sites','answered',200,8,6.31333300043479539453e-03);
INSERT INTO allowances_requesttotal VALUES(6,'sites','answered',404,8,1.99029949972100439481e-02);
INSERT INTO allowances_requesttotal VALUES(7,'rapiddns','answered',403,3,6.42566399983479641377e-03);
INSERT INTO allowances_requesttotal VALUES(8,'crtsh','throttled',429,1,4.10343800012924475595e-03);
INSERT INTO inventory_target VALUES('larkfield.example',5,4,'{"certspotter": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798178400, "latest_run": "0fc7f3f4-bf5b-473e-85ac-808687a4b5e4", "cut_short_in": []}, "crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798178400, "latest_run": "0fc7f3f4-bf5b-473e-85ac-808687a4b5e4", "cut_short_in": []}, "dns-resolve": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["ip"], "complete_at": 1798171200, "latest_run": "2329e56a-d203-483c-bb6a-b0d3cef6ae72", "cut_short_in": []}, "hackertarget": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798178400, "latest_run": "0fc7f3f4-bf5b-473e-85ac-808687a4b5e4", "cut_short_in": []}}','.0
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
29
3 
4 
44
49
5 
51
6 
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
ng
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
ta
tu
us
vp
w.
ww
xa
y.');
INSERT INTO inventory_target VALUES('alder.example',4,3,'{"crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798174800, "latest_run": "1d205693-0839-46a8-ad36-5c6a3f18d0ab", "cut_short_in": []}, "rapiddns": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1795755600, "latest_run": "bec306ba-0f4f-4d2c-bb3c-3e497ebb5595", "cut_short_in": []}}','.0
.1
.2
.3
.a
.e
0.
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
5 
6 
66
92
ac
ag
ai
al
am
ap
at
cd
cy
de
dn
e 
eg
er
ex
g.
ga
gi
ho
i.
il
in
l.
ld
le
ma
mp
n.
ng
o.
op
p.
pi
pl
pn
r.
s.
sh
so
ss
st
ta
tu
us
vp
w.
ww
xa
y.');
INSERT INTO inventory_target VALUES('127.0.0.1',5,4,'{"page:jobs": {"fingerprint": "c2bda00614a0a10c", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1795759200, "latest_run": "ec4ea5f2-fc00-4391-a129-26cd36c0c8ae", "cut_short_in": []}, "page:offices": {"fingerprint": "f0c3ab3c9ed027e8", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798178400, "latest_run": "77314417-6a3f-4792-9d04-0f5e9b71f8aa", "cut_short_in": []}}',' b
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
ür');
INSERT INTO inventory_target VALUES('parked.example',1,1,'{}','');
INSERT INTO inventory_targetcheckpoint VALUES('127.0.0.1',1,1,X'789CD5944B8FD33010C7BF4A9423E0D6AFE675E4C481E5C28D5255CE78DC1A4C1239AE56A8DAEF8EEDB6BBEC6A111512874A569499CCC3BFFF28732CE7A0066D87DD5C76C5B19CD40EBB6F637FB24CF4A39FBC1D42B44BE0BD5694564C2AAA1885F25D51A2B6C18E43FC4CA3D5AB199D1D30A5AF4B187F4C0E03A6B858EAD465138D7B1B62CCBC1D4D8E7B939D97E8AD4ACD58DDAEEA55CB692AEB54C0396CFD21F5291124AA95E1C400A5448A9611C5784B78055A5440A151B9251CC276DE8F3E6C6DCA5B6F1EA233038EC658C057190D05A17A012D6ACA6B6C6E8E3141AA79C690EFB72E3DC2E8758A3D5377C597AF074A0D780BFBE49F3CCE18E9E32BA7BC228C115E17B4EA288D674165C3987C9B8D2B638E2F655EFF8E9A4E9AC5B13C789760F7214CDD72C978BD88A516AC93558C5F5ED2B3B2E8F4695E60C3CF94F402620E1E314FF033E23DEE0A51262986837351F85765788F7EB85DFECBED9FC0EF94FF1E7669F605FB2BFC47443DDF2EFDE3F59FF07971679D2B3EC4C79FE8D362EB8A4F76B70FC5147F1AF4FF5581F31EFD27FC9CFB9C3DD8E030A53C037844CDFB65AFE236CB4D9319947316CF8BE0DA95728D0655DC925AD70DE935D444A230A4E766453813805083D67D8E935280A97A4162F1D89351242DB43D11AAAD642D9183481B96B5ED8A37CD499DCB9167B1360FBF003BEDD218');
INSERT INTO inventory_targetcheckpoint VALUES('alder.example',1,1,X'789CDD55DB6AE33010FD95A0C76D6574B5A2FE8A0946977123506C63296497D27FAFE46CD86CF7257D28240B4268C66746E71C84E70DA56C461FC6D7845E366FC82D39EDD7D35072B0CC4B187389117ADE20F02187692C21299135096218A11676C84D873942868A2BA5E78EBB129C422E98D44FC38AFBB1262FE8DED4E65469A9A46C496D1B4D8694FBE558EF41161C27AD35980C62C0C23387ADE50E73105A81B5526A59AF74C7DCA7FDB4E43ED4BA6EF75E928B9983F763FA2FF454412625C82BBF0EEDA794477358091E4C888D891E96067E9A4AA566E7051214B5E5C8086B31A598A90D912F8494D510BE6D99785A831B317FDE4777ADB1AEDDDF7EFFFBBDF01F8F319EF782EE5098EBB554B38634ACA16DFB5DA4BFC8EBDAD908AFC6FD7A746F191577E8ADF3E3E3197B2DE0743A3DB68052F978023EFD36EEE6697FE2C5E55DF2E2F760D73A32F7A60CE4155DC36C620CF07BB6DD3A256FE1EE07704C0983B5DA4A2C8601B0D1C26270ADE38A28A1B559873CE3E54415161C0A0E4AC596688A35676C60C22BEBAA75546BC9B6E22CEBB2E845E6EEFD03472C6005');
INSERT INTO inventory_targetcheckpoint VALUES('larkfield.example',1,1,X'789CED57DB6AE33010FD95E0C7DDB59164F9965F0921C8D2F842153958CAA64BC9BFEFC8718A7B61370DA435256042461ACD9C997324D94F8175C2A8D6D436582E9E0209BDB3BBCE39E807BBC219E8777D6B1CDA41F06B11806A5DDB1934095AA5B0A05B037EF92A90DD76A7C181F7C3A5A7B86B340EAD431FBBE9AAC1EFC73078F6DE081F9C664592258C101F560B07D66DFABDCF13C4920223491EC6592A425E913CCC0B5686328E6399A6A92A62E253CABDDBD8A6EBDDA6F5EB56EBA31FC48A9AEF528C3236ECC176FA37DCB2A476F7893535423EA0EC445F83FB163CF9A284B5E0067CABA0E9AC33623B00D4500BF927D2A27FA85AD02A8247E101F9B91D320B5833FE6584A521A521CB16842F09C127E22CE331F9391817FABCDED0AB69BDFE594F36C8BB932F05F7AECB2BFEDEFA603FCC5E6B0FE76DD3F1FC717BDFA8604CA37C6D422934EDC8302D58442216517EA27068A66FF540B25652F40AED4A680B1EB33035CAA39E0C35C26E9EE32F17AEDFFB51F3A8BAAD688D1D75858269542F0EE6BCF2881986DD8093CF2008BF15599777D2FF0ED8A6DA12BBF62EACEB84C56621AC5B71F5BF5EFF5B565299BBAC3E28AB3C4A28124AA2ECA5B0F022AB21F21DF5574DF0353ABBD9F9F5719DBD44C6E774B29EA14DA89C69DB289D2D32365B643354DA797B16F3C546D319619B5E52780AEAFB2D75DDCB0FFD92979F297B87C3E14EDE75E4914F276FC8D760C013146F3AA1750BE3E7EEA51FCE9710CA05C854E51463B124E4655985A2AC6448D3B2900936ACE495F74B8AAC9080392BC04CBC52715870CC9E229494A550E4DC5FDFB42812968F249C1F9A8CA4AC8F7F012635126E');
INSERT INTO inventory_asset VALUES(1,'larkfield.example','hostname','api.larkfield.example','api.larkfield.example','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.12"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(2,'larkfield.example','hostname','cdn.larkfield.example','cdn.larkfield.example','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": [], "cname": ["retired.cdn.test"], "wildcard": false, "dangling": true, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(3,'larkfield.example','hostname','legacy.larkfield.example','legacy.larkfield.example','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.20"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(4,'larkfield.example','hostname','mail.larkfield.example','mail.larkfield.example','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.11"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(5,'larkfield.example','hostname','www.larkfield.example','www.larkfield.example','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.10"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(6,'larkfield.example','ip','192.0.2.1','192.0.2.1','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(7,'larkfield.example','ip','192.0.2.10','192.0.2.10','present','2026-11-27 04:00:00.427430','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(8,'larkfield.example','ip','192.0.2.104','192.0.2.104','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(9,'larkfield.example','ip','192.0.2.11','192.0.2.11','present','2026-11-27 04:00:00.427430','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(10,'larkfield.example','ip','192.0.2.116','192.0.2.116','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(11,'larkfield.example','ip','192.0.2.12','192.0.2.12','present','2026-11-27 04:00:00.427430','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(12,'larkfield.example','ip','192.0.2.14','192.0.2.14','present','2026-11-27 04:00:00.427430','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(13,'larkfield.example','ip','192.0.2.149','192.0.2.149','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(14,'larkfield.example','ip','192.0.2.44','192.0.2.44','present','2026-11-27 04:00:00.427430','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(15,'larkfield.example','ip','198.51.100.7','198.51.100.7','gone','2026-11-27 04:00:00.427430','2026-11-27 04:00:00.427430','{"dns-resolve": [1795752000, 0, 2]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(16,'alder.example','hostname','api.alder.example','api.alder.example','present','2026-11-27 05:00:00.038624','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0], "rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(17,'alder.example','hostname','cdn.alder.example','cdn.alder.example','present','2026-11-27 05:00:00.038624','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0], "rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(18,'alder.example','hostname','legacy.alder.example','legacy.alder.example','present','2026-11-27 05:00:00.038624','2026-11-27 05:00:00.038624','{"crtsh": [1795755600, 0, 2], "rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(19,'alder.example','hostname','mail.alder.example','mail.alder.example','present','2026-11-27 05:00:00.038624','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0], "rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(20,'alder.example','hostname','www.alder.example','www.alder.example','present','2026-11-27 05:00:00.038624','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0], "rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(21,'alder.example','ip','192.0.2.114','192.0.2.114','present','2026-11-27 05:00:00.038624','2026-11-27 05:00:00.038624','{"rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(22,'alder.example','ip','192.0.2.135','192.0.2.135','present','2026-11-27 05:00:00.038624','2026-11-27 05:00:00.038624','{"rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(23,'alder.example','ip','192.0.2.166','192.0.2.166','present','2026-11-27 05:00:00.038624','2026-11-27 05:00:00.038624','{"rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(24,'alder.example','ip','192.0.2.214','192.0.2.214','present','2026-11-27 05:00:00.038624','2026-11-27 05:00:00.038624','{"rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(25,'alder.example','ip','192.0.2.34','192.0.2.34','present','2026-11-27 05:00:00.038624','2026-11-27 05:00:00.038624','{"rapiddns": [1795755600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(26,'127.0.0.1','record','jobs: Night porter','jobs: night porter','present','2026-11-27 06:00:00.048114','2026-11-27 06:00:00.048114','{"page:jobs": [1795759200, 0, 0]}','{"url": "http://127.0.0.1:46179/jobs", "fields": {"title": "Night porter"}}',NULL);
INSERT INTO inventory_asset VALUES(27,'127.0.0.1','record','offices: Bern','offices: bern','present','2026-11-27 06:00:00.048114','2026-12-25 06:00:00.056227','{"page:offices": [1798178400, 0, 0]}','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL);
INSERT INTO inventory_asset VALUES(28,'127.0.0.1','record','offices: Leeds','offices: leeds','present','2026-11-27 06:00:00.048114','2026-12-25 06:00:00.056227','{"page:offices": [1798178400, 0, 0]}','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL);
INSERT INTO inventory_asset VALUES(29,'127.0.0.1','record','offices: Zürich','offices: zürich','present','2026-11-27 06:00:00.048114','2026-12-25 06:00:00.056227','{"page:offices": [1798178400, 0, 0]}','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL);
INSERT INTO inventory_asset VALUES(30,'larkfield.example','hostname','grafana.larkfield.example','grafana.larkfield.example','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.19"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(31,'larkfield.example','hostname','shop.larkfield.example','shop.larkfield.example','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.14"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(32,'larkfield.example','hostname','sso.larkfield.example','sso.larkfield.example','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.17"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(33,'larkfield.example','hostname','staging.larkfield.example','staging.larkfield.example','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.16"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(34,'larkfield.example','hostname','status.larkfield.example','status.larkfield.example','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.18"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(35,'larkfield.example','hostname','vpn.larkfield.example','vpn.larkfield.example','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"certspotter": [1798178400, 0, 0], "crtsh": [1798178400, 0, 0], "dns-resolve": [1798171200, 0, 0], "hackertarget": [1798178400, 0, 0]}',NULL,'{"at": 1798171200, "status": "resolved", "addresses": ["192.0.2.15"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(36,'larkfield.example','ip','192.0.2.102','192.0.2.102','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(37,'larkfield.example','ip','192.0.2.107','192.0.2.107','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(38,'larkfield.example','ip','192.0.2.13','192.0.2.13','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(39,'larkfield.example','ip','192.0.2.15','192.0.2.15','present','2026-12-24 04:00:00.108919','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(40,'larkfield.example','ip','192.0.2.16','192.0.2.16','present','2026-12-24 04:00:00.108919','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(41,'larkfield.example','ip','192.0.2.17','192.0.2.17','present','2026-12-24 04:00:00.108919','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(42,'larkfield.example','ip','192.0.2.18','192.0.2.18','present','2026-12-24 04:00:00.108919','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(43,'larkfield.example','ip','192.0.2.19','192.0.2.19','present','2026-12-24 04:00:00.108919','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(44,'larkfield.example','ip','192.0.2.20','192.0.2.20','present','2026-12-24 04:00:00.108919','2026-12-25 04:00:00.082085','{"dns-resolve": [1798171200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(45,'larkfield.example','ip','192.0.2.224','192.0.2.224','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(46,'larkfield.example','ip','192.0.2.29','192.0.2.29','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(47,'larkfield.example','ip','192.0.2.69','192.0.2.69','present','2026-12-24 04:00:00.108919','2026-12-25 06:00:00.152538','{"hackertarget": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(48,'127.0.0.1','record','offices: Oslo','offices: oslo','present','2026-12-24 04:00:00.153548','2026-12-25 06:00:00.056227','{"page:offices": [1798178400, 0, 0]}','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL);
INSERT INTO inventory_asset VALUES(49,'alder.example','hostname','shop.alder.example','shop.alder.example','present','2026-12-24 04:00:00.183845','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(50,'alder.example','hostname','sso.alder.example','sso.alder.example','present','2026-12-24 04:00:00.183845','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(51,'alder.example','hostname','staging.alder.example','staging.alder.example','present','2026-12-24 04:00:00.183845','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(52,'alder.example','hostname','status.alder.example','status.alder.example','present','2026-12-24 04:00:00.183845','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(53,'alder.example','hostname','vpn.alder.example','vpn.alder.example','present','2026-12-24 04:00:00.183845','2026-12-25 05:00:00.036242','{"crtsh": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_change VALUES(1,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.69','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(2,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.29','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(3,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.224','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(4,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.20','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(5,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.19','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(6,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.18','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(7,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.17','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(8,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.16','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(9,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.15','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(10,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.13','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(11,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.107','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(12,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','ip','192.0.2.102','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(13,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','hostname','vpn.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(14,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','hostname','status.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(15,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','hostname','staging.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(16,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','hostname','sso.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(17,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','hostname','shop.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(18,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','new','hostname','grafana.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(19,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919','changed','hostname','cdn.larkfield.example','its CNAME changed from edge.cdn.test to retired.cdn.test',0,'{"fields": {"CNAME": "edge.cdn.test"}}','{"fields": {"CNAME": "retired.cdn.test"}}');
INSERT INTO inventory_change VALUES(20,'127.0.0.1','04918f3073b843479c573d79d3653cfd','d8980f86-9017-4360-9cd9-276dc98c581c','443cf6b3-c8a0-410e-9c9b-3a96474e2c38','2026-12-24 04:00:00.153548','new','record','offices: Oslo','first reported by page:offices',0,NULL,'{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}');
INSERT INTO inventory_change VALUES(21,'127.0.0.1','04918f3073b843479c573d79d3653cfd','d8980f86-9017-4360-9cd9-276dc98c581c','443cf6b3-c8a0-410e-9c9b-3a96474e2c38','2026-12-24 04:00:00.153548','changed','record','offices: Leeds','its field street changed',0,'{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Leeds", "street": "2 Mill Hill"}}','{"url": "http://127.0.0.1:46179/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}');
INSERT INTO inventory_change VALUES(22,'alder.example','2fa0ff97359e4fb29fa9941eb2d8fbb6','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-12-24 04:00:00.183845','new','hostname','vpn.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(23,'alder.example','2fa0ff97359e4fb29fa9941eb2d8fbb6','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-12-24 04:00:00.183845','new','hostname','status.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(24,'alder.example','2fa0ff97359e4fb29fa9941eb2d8fbb6','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-12-24 04:00:00.183845','new','hostname','staging.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(25,'alder.example','2fa0ff97359e4fb29fa9941eb2d8fbb6','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-12-24 04:00:00.183845','new','hostname','sso.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(26,'alder.example','2fa0ff97359e4fb29fa9941eb2d8fbb6','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-12-24 04:00:00.183845','new','hostname','shop.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(27,'larkfield.example','2329e56ad203483cbb6ab0d3cef6ae72','304acc18-d643-4cb6-9132-c48d687f92e7','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-25 04:00:00.082085','gone','ip','198.51.100.7','missing from dns-resolve''s last 2 complete answers',0,NULL,NULL);
INSERT INTO inventory_tally VALUES(1,'larkfield.example','3c1e2058376a4f08892bc333c666d930','4aec6d81-3725-4bbf-abfc-16b9c5520b4f','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-11-27 04:00:00.427430',1995280,0,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(2,'alder.example','bec306ba0f4f4d2cbb3c3e497ebb5595','dfec274a-9785-4ffe-a94b-ec6c3707499a','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-11-27 05:00:00.038624',1995284,0,0,0,0,10,0,0);
INSERT INTO inventory_tally VALUES(3,'127.0.0.1','ec4ea5f2fc004391a12926cd36c0c8ae','60c3dd78-bdc7-4e3f-b2f5-213cec7cddb0','443cf6b3-c8a0-410e-9c9b-3a96474e2c38','2026-11-27 06:00:00.048114',1995288,0,0,0,0,4,0,0);
INSERT INTO inventory_tally VALUES(4,'larkfield.example','7e14ff55680f442cb77b237f6f132c20','15c0f137-5562-4891-89b5-05050c63c895','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-24 04:00:00.108919',1997872,18,1,0,0,33,0,0);
INSERT INTO inventory_tally VALUES(5,'127.0.0.1','04918f3073b843479c573d79d3653cfd','d8980f86-9017-4360-9cd9-276dc98c581c','443cf6b3-c8a0-410e-9c9b-3a96474e2c38','2026-12-24 04:00:00.153548',1997872,1,1,0,0,5,0,0);
INSERT INTO inventory_tally VALUES(6,'alder.example','2fa0ff97359e4fb29fa9941eb2d8fbb6','3cb92510-665d-4920-a812-b4f5766701f7','f2399a17-43e5-4e4a-8091-9322f24d7bc4','2026-12-24 04:00:00.183845',1997872,5,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(7,'larkfield.example','2329e56ad203483cbb6ab0d3cef6ae72','304acc18-d643-4cb6-9132-c48d687f92e7','5979ce58-fe2b-4fd3-946a-61e2626e9847','2026-12-25 04:00:00.082085',1997968,0,0,1,0,32,0,1);
DELETE FROM inventory_search_data;
INSERT INTO inventory_search_data VALUES(1,X'358525');
INSERT INTO inventory_search_data VALUES(10,X'000000000106060006010101020101030101040101050101060101');
INSERT INTO inventory_search_data VALUES(137438953473,X'000001B904302E302E0601010101010101010202313007010703013109010301320B0301340C010202322E060101010101010101020234340E020235310F02026578010101010102026C6101010101010103302E320601010101010101010301370F0202302E0F0103312E310F020230300F03013408020231360A020234390D020239320601010101010101010301380F0103322E3006010101010101010103013106010101010101010301340E010335312E0F0103382E350F010339322E0601010101010101010202382E0F0103616379030202696C0402026D70010101010102027069010202726B0101010101010363646E020202792E030103642E65010101010102026E2E0201036567610302026C640101010101020278610101010101010366696501010101010103676163030103692E6C010202656C010101010102026C2E0401036B6669010101010101036C2E6C040202617201010101010202642E0101010101020265670301036D6169040202706C010101010101036E2E6C02010370692E0102026C6501010101010103726B6601010101010103772E6C050202772E0503017705010378616D01010101010103792E6C03040E070504050D050509090E040506050405050D040E0B0406060E05060509050906050A050609090A060609050A0609090506090606090A0605040A');
INSERT INTO inventory_search_data VALUES(274877906945,X'0000014F04302E302E1501010101020231311503013316030136170202322E15010101010301311802023334190202616C10010101010202657810010101010103302E321501010101010331313415020233351602023636170202393215010101010103322E30150101010103013115010103013218030133190202313418010339322E15010101010103616379120202696C1302026C64100101010102026D7010010101010202706910010363646E110202792E120103646572100101010102026E2E110103656761120202722E10010101010202786110010101010103676163120103692E611002026C2E1301036C2E6113020264651001010101020265671201036D6169130202706C100101010101036E2E6111010370692E1002026C6510010101010103722E6510010101010103772E61140202772E1403017714010378616D10010101010103792E6112040A05040409040509090A060505090A060404050A060509090506050A0506090906060506090506090606090A0605040A');
INSERT INTO inventory_search_data VALUES(412316860417,X'000000DE04302062651B02026C651C02026E691A0202706F1A02037AC3BC1D01033A20621B03016C1C03016E1A03017A1D01036265721B0202733A1A01036365731B010101036564731C020265641C0202726E1B0202733A1B010101036666691B0101020269631B010101036768741A01036874201A01036963651B01010301681D020267681A01036A6F621A01036C65651C01036E69671A01036F62731A020266661B0101020272741A0103706F721A01037269631D020274651A0103733A201A01010101037420701A020265721A01047AC3BC721D0104C3BC72691D04060505050606040404060508060505070807060608040506060606070506060509060507');
INSERT INTO inventory_search_data VALUES(549755813889,X'000001FF04302E302E240101010101010101010101020231302401030133260301352703013628030137290301382A0301392B0202322E2401010101010101010101010301302C0301322D0301392E020236392F020265781E010101010102026C611E01010101010103302E3224010101010101010101010101033130322403013725020239322401010101010101010101010103322E3024010101010101010101010103013124010101010101010301322C01010301362F020232342D010339322E2401010101010101010101010103612E6C1E020266611E020267692102026D701E010101010102026E611E0202726B1E010101010102027475220103642E651E01010101010103656C641E0101010101020278611E0101010101010366616E1E020269651E01010101010103672E6C210202696E21020272611E0103686F701F010369656C1E010101010102026E672101036B66691E010101010101036C61721E01010101010202642E1E010101010101036D706C1E010101010101036E2E6C230202612E1E0202672E2101036F2E6C200202702E1F0103702E6C1F02026C651E010101010102026E2E2301037261661E02026B661E01010101010103732E6C220202686F1F02026F2E200202736F20020274612101010374616721030174220202757322010375732E22010376706E23010378616D1E010101010104110604040404040410040404050A0A11060410110B060405110605050A050A050B0B0A060A060505060B050B0B0A0B0605050605060A05060A06050505060604050606');
INSERT INTO inventory_search_data VALUES(687194767361,X'000000430430206F733001033A206F30010363657330010365733A30010366666930020269633001036963653001036F6666300202736C300103733A203002026C6F300406060606060506060506');
INSERT INTO inventory_search_data VALUES(824633720833,X'000000F004302E616C310101010102026578310101010101036167693302026C64310101010102026D703101010101020274753401036465723101010101010365722E31010101010202786131010101010103672E61330202696E330103686F70310103696E673301036C6465310101010101036D706C310101010101036E2E61350202672E3301036F2E61320202702E310103702E613102026C65310101010102026E2E350103722E6531010101010103732E61340202686F3102026F2E320202736F32020274613301010374616733030174340202757334010375732E34010376706E35010378616D3101010101040A09060909050A0A09060506060A0A060506050609050A06050505060604050606');
DELETE FROM inventory_search_idx;
INSERT INTO inventory_search_idx VALUES(1,X'',2);
INSERT INTO inventory_search_idx VALUES(2,X'',2);
INSERT INTO inventory_search_idx VALUES(3,X'',2);
INSERT INTO inventory_search_idx VALUES(4,X'',2);
INSERT INTO inventory_search_idx VALUES(5,X'',2);
INSERT INTO inventory_search_idx VALUES(6,X'',2);
DELETE FROM inventory_search_config;
INSERT INTO inventory_search_config VALUES('version',4);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('django_migrations',56);
INSERT INTO sqlite_sequence VALUES('runs_screenshot',1);
INSERT INTO sqlite_sequence VALUES('runs_grant',2);
INSERT INTO sqlite_sequence VALUES('runs_runevent',146);
INSERT INTO sqlite_sequence VALUES('runs_execution',32);
INSERT INTO sqlite_sequence VALUES('allowances_requesttotal',8);
INSERT INTO sqlite_sequence VALUES('runs_finding',145);
INSERT INTO sqlite_sequence VALUES('runs_resolution',30);
INSERT INTO sqlite_sequence VALUES('inventory_asset',53);
INSERT INTO sqlite_sequence VALUES('inventory_tally',7);
INSERT INTO sqlite_sequence VALUES('runs_pagesnapshot',3);
INSERT INTO sqlite_sequence VALUES('runs_checkpoint',5);
INSERT INTO sqlite_sequence VALUES('inventory_change',27);
INSERT INTO sqlite_sequence VALUES('runs_recipefailure',1);
COMMIT;
