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
INSERT INTO django_migrations VALUES(1,'contenttypes','0001_initial','2026-12-25 09:22:23.303502');
INSERT INTO django_migrations VALUES(2,'auth','0001_initial','2026-12-25 09:22:23.322826');
INSERT INTO django_migrations VALUES(3,'access','0001_initial','2026-12-25 09:22:23.338556');
INSERT INTO django_migrations VALUES(4,'admin','0001_initial','2026-12-25 09:22:23.359033');
INSERT INTO django_migrations VALUES(5,'admin','0002_logentry_remove_auto_add','2026-12-25 09:22:23.378907');
INSERT INTO django_migrations VALUES(6,'admin','0003_logentry_add_action_flag_choices','2026-12-25 09:22:23.399542');
INSERT INTO django_migrations VALUES(7,'schedules','0001_initial','2026-12-25 09:22:23.585433');
INSERT INTO django_migrations VALUES(8,'alerts','0001_initial','2026-12-25 09:22:23.639133');
INSERT INTO django_migrations VALUES(9,'runs','0001_initial','2026-12-25 09:22:24.108903');
INSERT INTO django_migrations VALUES(10,'allowances','0001_initial','2026-12-25 09:22:24.160692');
INSERT INTO django_migrations VALUES(11,'contenttypes','0002_remove_content_type_name','2026-12-25 09:22:24.188440');
INSERT INTO django_migrations VALUES(12,'auth','0002_alter_permission_name_max_length','2026-12-25 09:22:24.221863');
INSERT INTO django_migrations VALUES(13,'auth','0003_alter_user_email_max_length','2026-12-25 09:22:24.239421');
INSERT INTO django_migrations VALUES(14,'auth','0004_alter_user_username_opts','2026-12-25 09:22:24.263595');
INSERT INTO django_migrations VALUES(15,'auth','0005_alter_user_last_login_null','2026-12-25 09:22:24.285720');
INSERT INTO django_migrations VALUES(16,'auth','0006_require_contenttypes_0002','2026-12-25 09:22:24.296492');
INSERT INTO django_migrations VALUES(17,'auth','0007_alter_validators_add_error_messages','2026-12-25 09:22:24.318377');
INSERT INTO django_migrations VALUES(18,'auth','0008_alter_user_username_max_length','2026-12-25 09:22:24.344840');
INSERT INTO django_migrations VALUES(19,'auth','0009_alter_user_last_name_max_length','2026-12-25 09:22:24.363189');
INSERT INTO django_migrations VALUES(20,'auth','0010_alter_group_name_max_length','2026-12-25 09:22:24.388107');
INSERT INTO django_migrations VALUES(21,'auth','0011_update_proxy_permissions','2026-12-25 09:22:24.397346');
INSERT INTO django_migrations VALUES(22,'auth','0012_alter_user_first_name_max_length','2026-12-25 09:22:24.420457');
INSERT INTO django_migrations VALUES(23,'axes','0001_initial','2026-12-25 09:22:24.432972');
INSERT INTO django_migrations VALUES(24,'axes','0002_auto_20151217_2044','2026-12-25 09:22:24.473583');
INSERT INTO django_migrations VALUES(25,'axes','0003_auto_20160322_0929','2026-12-25 09:22:24.511793');
INSERT INTO django_migrations VALUES(26,'axes','0004_auto_20181024_1538','2026-12-25 09:22:24.554836');
INSERT INTO django_migrations VALUES(27,'axes','0005_remove_accessattempt_trusted','2026-12-25 09:22:24.563779');
INSERT INTO django_migrations VALUES(28,'axes','0006_remove_accesslog_trusted','2026-12-25 09:22:24.571884');
INSERT INTO django_migrations VALUES(29,'axes','0007_alter_accessattempt_unique_together','2026-12-25 09:22:24.584170');
INSERT INTO django_migrations VALUES(30,'axes','0008_accessfailurelog','2026-12-25 09:22:24.590097');
INSERT INTO django_migrations VALUES(31,'axes','0009_add_session_hash','2026-12-25 09:22:24.599900');
INSERT INTO django_migrations VALUES(32,'axes','0010_accessattemptexpiration','2026-12-25 09:22:24.615467');
INSERT INTO django_migrations VALUES(33,'django_q','0001_initial','2026-12-25 09:22:24.627038');
INSERT INTO django_migrations VALUES(34,'django_q','0002_auto_20150630_1624','2026-12-25 09:22:24.644803');
INSERT INTO django_migrations VALUES(35,'django_q','0003_auto_20150708_1326','2026-12-25 09:22:24.674349');
INSERT INTO django_migrations VALUES(36,'django_q','0004_auto_20150710_1043','2026-12-25 09:22:24.688104');
INSERT INTO django_migrations VALUES(37,'django_q','0005_auto_20150718_1506','2026-12-25 09:22:24.704908');
INSERT INTO django_migrations VALUES(38,'django_q','0006_auto_20150805_1817','2026-12-25 09:22:24.719950');
INSERT INTO django_migrations VALUES(39,'django_q','0007_ormq','2026-12-25 09:22:24.726747');
INSERT INTO django_migrations VALUES(40,'django_q','0008_auto_20160224_1026','2026-12-25 09:22:24.736365');
INSERT INTO django_migrations VALUES(41,'django_q','0009_auto_20171009_0915','2026-12-25 09:22:24.743194');
INSERT INTO django_migrations VALUES(42,'django_q','0010_auto_20200610_0856','2026-12-25 09:22:24.773018');
INSERT INTO django_migrations VALUES(43,'django_q','0011_auto_20200628_1055','2026-12-25 09:22:24.783115');
INSERT INTO django_migrations VALUES(44,'django_q','0012_auto_20200702_1608','2026-12-25 09:22:24.796498');
INSERT INTO django_migrations VALUES(45,'django_q','0013_task_attempt_count','2026-12-25 09:22:24.806659');
INSERT INTO django_migrations VALUES(46,'django_q','0014_schedule_cluster','2026-12-25 09:22:24.815919');
INSERT INTO django_migrations VALUES(47,'django_q','0015_alter_schedule_schedule_type','2026-12-25 09:22:24.825601');
INSERT INTO django_migrations VALUES(48,'django_q','0016_schedule_intended_date_kwarg','2026-12-25 09:22:24.835646');
INSERT INTO django_migrations VALUES(49,'django_q','0017_task_cluster_alter','2026-12-25 09:22:24.857544');
INSERT INTO django_migrations VALUES(50,'django_q','0018_task_success_index','2026-12-25 09:22:24.865057');
INSERT INTO django_migrations VALUES(51,'django_q','0019_alter_task_options_alter_ormq_key_alter_ormq_lock_and_more','2026-12-25 09:22:24.963853');
INSERT INTO django_migrations VALUES(52,'harvestview','0001_initial','2026-12-25 09:22:24.970058');
INSERT INTO django_migrations VALUES(53,'inventory','0001_initial','2026-12-25 09:22:25.015476');
INSERT INTO django_migrations VALUES(54,'inventory','0002_search_index','2026-12-25 09:22:25.056066');
INSERT INTO django_migrations VALUES(55,'runs','0002_append_only_events','2026-12-25 09:22:25.113634');
INSERT INTO django_migrations VALUES(56,'sessions','0001_initial','2026-12-25 09:22:25.117484');
INSERT INTO runs_runtemplate VALUES('41380c9705d6b8a964d337bbf8b13890','{"sources": ["certspotter", "crtsh", "hackertarget"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": null, "no_hosts": false, "proxies": false, "dns_resolve": true, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["certspotter", "crtsh", "hackertarget"]','["P0", "P1"]','{}');
INSERT INTO runs_runtemplate VALUES('095f2b933c7296785fa3fcd93ab921fc','{"sources": ["crtsh", "rapiddns"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["crtsh", "rapiddns"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('548fab715fbee28af81cbd0516042f38','{"sources": [], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [{"name": "offices", "url": "http://127.0.0.1:36879/offices", "render": false, "wait_for": null, "fields": {"city": {"css": "h3", "xpath": null, "attribute": null, "required": true}, "street": {"css": "p", "xpath": null, "attribute": null, "required": true}}, "item": "ul.offices li", "key": "city", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}, {"name": "jobs", "url": "http://127.0.0.1:36879/jobs", "render": false, "wait_for": null, "fields": {"title": {"css": "h3", "xpath": null, "attribute": null, "required": true}}, "item": "ul.jobs li", "key": "title", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}], "priority": "normal"}','[]','["P2"]','{"offices": "ab18fc02ce723954", "jobs": "51ce05847ede0258"}');
INSERT INTO runs_runtemplate VALUES('e93e3c5367cf9dff5f5568e9b6e530a3','{"sources": ["certspotter", "crtsh", "hackertarget", "rapiddns", "virustotal"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "high"}','["certspotter", "crtsh", "hackertarget", "rapiddns", "virustotal"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('cf1257a46f7aa2c98e594dd9789d7f65','{"sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["crtsh"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('c92809ffaef8308f4601a397b2dad6fe','{"sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "low"}','["crtsh"]','["P0"]','{}');
INSERT INTO runs_grant VALUES(1,'aed8dff7-3e2b-4016-8182-66de5f9783d7','larkfield.example','P1','Our own zones','demo','2026-11-27 04:00:00.189362','2027-01-04 05:00:00','',NULL);
INSERT INTO runs_grant VALUES(2,'c986dc16-9792-425a-b4f4-9a1f71c3adda','127.0.0.1','P2','The demo''s own site','demo','2026-11-27 04:00:00.248714',NULL,'',NULL);
INSERT INTO runs_checkpoint VALUES(3,'page:offices','{"finished": ["http://127.0.0.1:36879/offices"]}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_checkpoint VALUES(4,'page:offices','{"finished": ["http://127.0.0.1:36879/offices"]}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_checkpoint VALUES(5,'page:offices','{"finished": ["http://127.0.0.1:36879/offices"]}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_resolution VALUES(7,'larkfield.example','no-data','[]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(8,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(9,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(10,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(11,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(12,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(13,'mail.larkfield.example','resolved','["192.0.2.11"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(14,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(15,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(16,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(17,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(18,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_resolution VALUES(19,'larkfield.example','no-data','[]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(20,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(21,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(22,'mail.larkfield.example','resolved','["192.0.2.11"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(23,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(24,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(25,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(26,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(27,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(28,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(29,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_resolution VALUES(30,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_recipefailure VALUES(1,'c986dc16-9792-425a-b4f4-9a1f71c3adda','127.0.0.1','jobs','selector-missing','The item selector ''ul.jobs li'' matched nothing.','2026-12-24 05:00:00.501726','2026-12-25 07:00:00.143825','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_pagesnapshot VALUES(1,'127.0.0.1','offices','http://127.0.0.1:36879/offices','010311eb6031b0add857fcbbf0c01a34',1,'<h1>Offices</h1><ul class="offices"><li><h3>Bern</h3><p>Marktgasse 1</p></li><li><h3>Leeds</h3><p>40 Canal Wharf</p></li><li><h3>Zürich</h3><p>Seeweg 3</p></li><li><h3>Oslo</h3><p>Kaigata 4</p></li></ul>','2026-12-25 07:00:00.137012','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_pagesnapshot VALUES(2,'127.0.0.1','jobs','http://127.0.0.1:36879/jobs','6581fd7271e3e46f041f5f6f7e043352',1,'<h1>Jobs</h1><ul class="jobs"><li><h3>Night porter</h3></li></ul>','2026-11-27 07:00:00.170353',NULL);
INSERT INTO runs_pagesnapshot VALUES(3,'127.0.0.1','jobs','http://127.0.0.1:36879/jobs','6581fd7271e3e46f041f5f6f7e043352',0,'<h1>Jobs</h1><ul class="vacancies"><li><h3>Night porter</h3></li></ul>','2026-12-25 07:00:00.139991','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_finding VALUES(30,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(31,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(32,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(33,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(34,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(35,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(36,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(37,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(38,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(39,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(40,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(41,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(42,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(43,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(44,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(45,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(46,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(47,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(48,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(49,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(50,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(51,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(52,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(53,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(54,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(55,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(56,'ip','192.0.2.11','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(57,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(58,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(59,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(60,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(61,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_finding VALUES(62,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_finding VALUES(63,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_finding VALUES(64,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_finding VALUES(65,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_finding VALUES(66,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(67,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(68,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(69,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(70,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(71,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(72,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(73,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(74,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_finding VALUES(75,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_finding VALUES(76,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_finding VALUES(77,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_finding VALUES(78,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_finding VALUES(79,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(80,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(81,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(82,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(83,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(84,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(85,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(86,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(87,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(88,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(89,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(90,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(91,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(92,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(93,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(94,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(95,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(96,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(97,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(98,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(99,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(100,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(101,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(102,'ip','192.0.2.11','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(103,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(104,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(105,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(106,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(107,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(108,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(109,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(110,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_finding VALUES(111,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(112,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(113,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(114,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(115,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(116,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(117,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(118,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(119,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_finding VALUES(120,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_finding VALUES(121,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_finding VALUES(122,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_finding VALUES(123,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_finding VALUES(124,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(125,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(126,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(127,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(128,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(129,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(130,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(131,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(132,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(133,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(134,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(135,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(136,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(137,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(138,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(139,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(140,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(141,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(142,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(143,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(144,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_finding VALUES(145,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_execution VALUES(9,0,'source','certspotter','completed','2026-12-24 05:00:00.265965',4.99730120000094757415e+01,11,'','','','{}',NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_execution VALUES(10,1,'source','crtsh','completed','2026-12-24 05:00:00.266013',2.61871530001371866092e+01,11,'','','','{}',NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_execution VALUES(11,2,'source','hackertarget','completed','2026-12-24 05:00:00.266031',3.10463080004410585388e+01,22,'','','','{}',NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_execution VALUES(12,3,'action','dns-resolve','completed','2026-12-24 05:00:00.281925',94.0085470001577,21,'','','','{}',NULL,'c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_execution VALUES(13,0,'action','page:offices','completed','2026-12-24 05:00:00.482698',6.32717090002188342623e+01,4,'','','','{}',NULL,'1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_execution VALUES(14,1,'action','page:jobs','failed','2026-12-24 05:00:00.493784',1.95871230007469421252e+01,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_execution VALUES(15,0,'source','crtsh','completed','2026-12-24 05:00:00.622351',2.18495059998531360179e+01,9,'','','','{}',NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_execution VALUES(16,1,'source','rapiddns','failed','2026-12-24 05:00:00.622376',2.21148239998001372441e+01,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_execution VALUES(17,0,'action','page:offices','completed','2026-12-24 07:00:00.164780',6.61109350003243889659e+01,4,'','','','{}',NULL,'9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_execution VALUES(18,1,'action','page:jobs','failed','2026-12-24 07:00:00.167315',3.01131380001606885343e+01,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_execution VALUES(19,0,'source','certspotter','completed','2026-12-25 05:00:00.224110',5.12251709997144644148e+01,11,'','','','{}',NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_execution VALUES(20,1,'source','crtsh','completed','2026-12-25 05:00:00.224134',3.17815480002536787651e+01,11,'','','','{}',NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_execution VALUES(21,2,'source','hackertarget','completed','2026-12-25 05:00:00.224145',4.1182141000717820134e+01,22,'','','','{}',NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_execution VALUES(22,3,'action','dns-resolve','completed','2026-12-25 05:00:00.241464',79.4853030001832,21,'','','','{}',NULL,'071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_execution VALUES(23,0,'source','crtsh','completed','2026-12-25 06:00:00.127912',3.12693670002772705629e+01,9,'','','','{}',NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_execution VALUES(24,1,'source','rapiddns','failed','2026-12-25 06:00:00.127953',2.45837659995231661014e+01,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_execution VALUES(25,0,'action','page:offices','completed','2026-12-25 07:00:00.136898',3.18537729999661678448e+01,4,'','','','{}',NULL,'81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_execution VALUES(26,1,'action','page:jobs','failed','2026-12-25 07:00:00.139913',1.23767370005225529894e+01,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_execution VALUES(27,0,'source','certspotter','completed','2026-12-25 07:00:00.414186',5.29129479991752305068e+01,11,'','','','{}',NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_execution VALUES(28,1,'source','crtsh','completed','2026-12-25 07:00:00.414219',4.00663489999715238809e+01,11,'','','','{}',NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_execution VALUES(29,2,'source','hackertarget','completed','2026-12-25 07:00:00.414234',4.38410099995962809771e+01,22,'','','','{}',NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_execution VALUES(30,3,'source','rapiddns','failed','2026-12-25 07:00:00.414753',1.75715510004010866396e+01,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_execution VALUES(31,4,'source','virustotal','skipped','2026-12-25 07:00:00.427102',1.34161999994830694049e-01,0,'missing-credentials','','No key is set. Get a key from VirusTotal, set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart.','{}',NULL,'dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_execution VALUES(32,0,'source','crtsh','rate-limited','2026-12-25 09:22:41.347682',4.40867309998793643899e+01,0,'http-429','','crt.sh is being asked too often (HTTP 429).','{}','2026-12-25 10:22:41.347773','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(38,1,'run.queued',1,'2026-12-24 05:00:00.044319','{"priority": "normal"}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(39,1,'run.queued',1,'2026-12-24 05:00:00.044319','{"priority": "normal"}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(40,1,'run.queued',1,'2026-12-24 05:00:00.044319','{"priority": "normal"}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(41,2,'run.started',1,'2026-12-24 05:00:00.094400','{}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(42,3,'execution.started',1,'2026-12-24 05:00:00.303819','{"source": "certspotter"}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(43,4,'execution.started',1,'2026-12-24 05:00:00.303819','{"source": "crtsh"}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(44,5,'execution.started',1,'2026-12-24 05:00:00.303819','{"source": "hackertarget"}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(45,6,'findings.stored',1,'2026-12-24 05:00:00.303819','{"source": "crtsh", "count": 11}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(46,7,'execution.finished',1,'2026-12-24 05:00:00.303819','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(47,8,'findings.stored',1,'2026-12-24 05:00:00.303819','{"source": "hackertarget", "count": 22}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(48,9,'execution.finished',1,'2026-12-24 05:00:00.303819','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(49,10,'findings.stored',1,'2026-12-24 05:00:00.303819','{"source": "certspotter", "count": 11}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(50,11,'execution.finished',1,'2026-12-24 05:00:00.303819','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(51,12,'execution.started',1,'2026-12-24 05:00:00.303819','{"action": "dns-resolve"}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(52,13,'findings.stored',1,'2026-12-24 05:00:00.303819','{"action": "dns-resolve", "count": 21}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(53,14,'execution.finished',1,'2026-12-24 05:00:00.303819','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(54,15,'run.completed',1,'2026-12-24 05:00:00.303819','{"evidence_status": "complete", "result_count": 32, "error": null}','c5eab9862dac400bbba3f93b8ad4aea3');
INSERT INTO runs_runevent VALUES(55,2,'run.started',1,'2026-12-24 05:00:00.374661','{}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(56,3,'execution.started',1,'2026-12-24 05:00:00.511260','{"action": "page:offices"}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(57,4,'page.fetched',1,'2026-12-24 05:00:00.511260','{"recipe": "offices", "url": "http://127.0.0.1:36879/offices", "status": 200, "depth": 0}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(58,5,'page.extracted',1,'2026-12-24 05:00:00.511260','{"recipe": "offices", "url": "http://127.0.0.1:36879/offices", "records": 4, "links": 0}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(59,6,'findings.stored',1,'2026-12-24 05:00:00.511260','{"action": "page:offices", "count": 4}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(60,7,'execution.finished',1,'2026-12-24 05:00:00.511260','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(61,8,'execution.started',1,'2026-12-24 05:00:00.511260','{"action": "page:jobs"}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(62,9,'page.fetched',1,'2026-12-24 05:00:00.511260','{"recipe": "jobs", "url": "http://127.0.0.1:36879/jobs", "status": 200, "depth": 0}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(63,10,'page.failed',1,'2026-12-24 05:00:00.511260','{"recipe": "jobs", "url": "http://127.0.0.1:36879/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(64,11,'execution.finished',1,'2026-12-24 05:00:00.511260','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(65,12,'run.completed',1,'2026-12-24 05:00:00.511260','{"evidence_status": "partial", "result_count": 4, "error": null}','1d6189f3dedf4856a0ead1b625fc6923');
INSERT INTO runs_runevent VALUES(66,2,'run.started',1,'2026-12-24 05:00:00.563829','{}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(67,3,'execution.started',1,'2026-12-24 05:00:00.633577','{"source": "crtsh"}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(68,4,'execution.started',1,'2026-12-24 05:00:00.633577','{"source": "rapiddns"}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(69,5,'findings.stored',1,'2026-12-24 05:00:00.633577','{"source": "crtsh", "count": 9}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(70,6,'execution.finished',1,'2026-12-24 05:00:00.633577','{"source": "crtsh", "status": "completed", "result_count": 9, "stop_reason": null, "detail": ""}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(71,7,'request.failed',1,'2026-12-24 05:00:00.633577','{"source": "rapiddns", "url": "http://127.0.0.1:42233/rapiddns/subdomain/alder.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(72,8,'execution.finished',1,'2026-12-24 05:00:00.633577','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(73,9,'run.completed',1,'2026-12-24 05:00:00.633577','{"evidence_status": "partial", "result_count": 9, "error": null}','4efa1ec189bb45cf8cd46524d05139e8');
INSERT INTO runs_runevent VALUES(74,1,'run.queued',1,'2026-12-24 07:00:00.014948','{"priority": "normal"}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(75,2,'run.started',1,'2026-12-24 07:00:00.040048','{}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(76,3,'execution.started',1,'2026-12-24 07:00:00.177217','{"action": "page:offices"}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(77,4,'page.fetched',1,'2026-12-24 07:00:00.177217','{"recipe": "offices", "url": "http://127.0.0.1:36879/offices", "status": 200, "depth": 0}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(78,5,'page.extracted',1,'2026-12-24 07:00:00.177217','{"recipe": "offices", "url": "http://127.0.0.1:36879/offices", "records": 4, "links": 0}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(79,6,'findings.stored',1,'2026-12-24 07:00:00.177217','{"action": "page:offices", "count": 4}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(80,7,'execution.finished',1,'2026-12-24 07:00:00.177217','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(81,8,'execution.started',1,'2026-12-24 07:00:00.177217','{"action": "page:jobs"}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(82,9,'page.fetched',1,'2026-12-24 07:00:00.177217','{"recipe": "jobs", "url": "http://127.0.0.1:36879/jobs", "status": 200, "depth": 0}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(83,10,'page.failed',1,'2026-12-24 07:00:00.177217','{"recipe": "jobs", "url": "http://127.0.0.1:36879/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(84,11,'execution.finished',1,'2026-12-24 07:00:00.177217','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(85,12,'run.completed',1,'2026-12-24 07:00:00.177217','{"evidence_status": "partial", "result_count": 4, "error": null}','9c2895ed2e724094bc2fe6a1b7b40ce6');
INSERT INTO runs_runevent VALUES(86,1,'run.queued',1,'2026-12-25 05:00:00.028841','{"priority": "normal"}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(87,2,'run.started',1,'2026-12-25 05:00:00.059617','{}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(88,3,'execution.started',1,'2026-12-25 05:00:00.249917','{"source": "certspotter"}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(89,4,'execution.started',1,'2026-12-25 05:00:00.249917','{"source": "crtsh"}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(90,5,'execution.started',1,'2026-12-25 05:00:00.249917','{"source": "hackertarget"}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(91,6,'findings.stored',1,'2026-12-25 05:00:00.249917','{"source": "crtsh", "count": 11}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(92,7,'execution.finished',1,'2026-12-25 05:00:00.249917','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(93,8,'findings.stored',1,'2026-12-25 05:00:00.249917','{"source": "hackertarget", "count": 22}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(94,9,'execution.finished',1,'2026-12-25 05:00:00.249917','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(95,10,'findings.stored',1,'2026-12-25 05:00:00.249917','{"source": "certspotter", "count": 11}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(96,11,'execution.finished',1,'2026-12-25 05:00:00.249917','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(97,12,'execution.started',1,'2026-12-25 05:00:00.249917','{"action": "dns-resolve"}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(98,13,'findings.stored',1,'2026-12-25 05:00:00.249917','{"action": "dns-resolve", "count": 21}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(99,14,'execution.finished',1,'2026-12-25 05:00:00.249917','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(100,15,'run.completed',1,'2026-12-25 05:00:00.249917','{"evidence_status": "complete", "result_count": 32, "error": null}','071ab7f608cf4319949c5e2474fd2f39');
INSERT INTO runs_runevent VALUES(101,1,'run.queued',1,'2026-12-25 06:00:00.034250','{"priority": "normal"}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(102,2,'run.started',1,'2026-12-25 06:00:00.074614','{}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(103,3,'execution.started',1,'2026-12-25 06:00:00.142903','{"source": "crtsh"}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(104,4,'execution.started',1,'2026-12-25 06:00:00.142903','{"source": "rapiddns"}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(105,5,'request.failed',1,'2026-12-25 06:00:00.142903','{"source": "rapiddns", "url": "http://127.0.0.1:42233/rapiddns/subdomain/alder.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(106,6,'execution.finished',1,'2026-12-25 06:00:00.142903','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(107,7,'findings.stored',1,'2026-12-25 06:00:00.142903','{"source": "crtsh", "count": 9}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(108,8,'execution.finished',1,'2026-12-25 06:00:00.142903','{"source": "crtsh", "status": "completed", "result_count": 9, "stop_reason": null, "detail": ""}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(109,9,'run.completed',1,'2026-12-25 06:00:00.142903','{"evidence_status": "partial", "result_count": 9, "error": null}','7db05a0ec0974df9a82793d2def4a7c3');
INSERT INTO runs_runevent VALUES(110,1,'run.queued',1,'2026-12-25 07:00:00.028330','{"priority": "normal"}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(111,2,'run.started',1,'2026-12-25 07:00:00.058641','{}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(112,3,'execution.started',1,'2026-12-25 07:00:00.153992','{"action": "page:offices"}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(113,4,'page.fetched',1,'2026-12-25 07:00:00.153992','{"recipe": "offices", "url": "http://127.0.0.1:36879/offices", "status": 200, "depth": 0}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(114,5,'page.extracted',1,'2026-12-25 07:00:00.153992','{"recipe": "offices", "url": "http://127.0.0.1:36879/offices", "records": 4, "links": 0}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(115,6,'findings.stored',1,'2026-12-25 07:00:00.153992','{"action": "page:offices", "count": 4}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(116,7,'execution.finished',1,'2026-12-25 07:00:00.153992','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(117,8,'execution.started',1,'2026-12-25 07:00:00.153992','{"action": "page:jobs"}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(118,9,'page.fetched',1,'2026-12-25 07:00:00.153992','{"recipe": "jobs", "url": "http://127.0.0.1:36879/jobs", "status": 200, "depth": 0}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(119,10,'page.failed',1,'2026-12-25 07:00:00.153992','{"recipe": "jobs", "url": "http://127.0.0.1:36879/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(120,11,'execution.finished',1,'2026-12-25 07:00:00.153992','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(121,12,'run.completed',1,'2026-12-25 07:00:00.153992','{"evidence_status": "partial", "result_count": 4, "error": null}','81ecb2a622f84aedb2da159df8336937');
INSERT INTO runs_runevent VALUES(122,1,'run.queued',1,'2026-12-25 07:00:00.304471','{"priority": "high"}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(123,2,'run.started',1,'2026-12-25 07:00:00.336156','{}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(124,3,'execution.started',1,'2026-12-25 07:00:00.439533','{"source": "certspotter"}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(125,4,'execution.started',1,'2026-12-25 07:00:00.439533','{"source": "crtsh"}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(126,5,'execution.started',1,'2026-12-25 07:00:00.439533','{"source": "hackertarget"}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(127,6,'findings.stored',1,'2026-12-25 07:00:00.439533','{"source": "crtsh", "count": 11}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(128,7,'execution.finished',1,'2026-12-25 07:00:00.439533','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(129,8,'execution.started',1,'2026-12-25 07:00:00.439533','{"source": "rapiddns"}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(130,9,'findings.stored',1,'2026-12-25 07:00:00.439533','{"source": "hackertarget", "count": 22}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(131,10,'execution.finished',1,'2026-12-25 07:00:00.439533','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(132,11,'execution.started',1,'2026-12-25 07:00:00.439533','{"source": "virustotal"}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(133,12,'execution.finished',1,'2026-12-25 07:00:00.439533','{"source": "virustotal", "status": "skipped", "result_count": 0, "stop_reason": "missing-credentials", "detail": "No key is set. Get a key from VirusTotal, set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart."}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(134,13,'findings.stored',1,'2026-12-25 07:00:00.439533','{"source": "certspotter", "count": 11}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(135,14,'execution.finished',1,'2026-12-25 07:00:00.439533','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(136,15,'request.failed',1,'2026-12-25 07:00:00.439533','{"source": "rapiddns", "url": "http://127.0.0.1:42233/rapiddns/subdomain/larkfield.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(137,16,'execution.finished',1,'2026-12-25 07:00:00.439533','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(138,17,'run.completed',1,'2026-12-25 07:00:00.439533','{"evidence_status": "partial", "result_count": 22, "error": null}','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO runs_runevent VALUES(139,1,'run.queued',1,'2026-12-25 09:22:41.091218','{"priority": "normal"}','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(140,2,'run.started',1,'2026-12-25 09:22:41.227106','{}','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(141,3,'execution.started',1,'2026-12-25 09:22:41.349720','{"source": "crtsh"}','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(142,4,'request.failed',1,'2026-12-25 09:22:41.349720','{"source": "crtsh", "url": "http://127.0.0.1:42233/crtsh/", "status": 429, "reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429).", "attempt": 1}','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(143,5,'execution.finished',1,'2026-12-25 09:22:41.349720','{"source": "crtsh", "status": "rate-limited", "result_count": 0, "stop_reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429)."}','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(144,6,'run.completed',1,'2026-12-25 09:22:41.349720','{"evidence_status": "partial", "result_count": 0, "error": null}','4f746b068b3a4cdfada880d323ba2426');
INSERT INTO runs_runevent VALUES(145,1,'run.queued',1,'2026-12-25 09:22:41.630641','{"priority": "low"}','d3be846024ea561eb8396456cc8018af');
INSERT INTO runs_runevent VALUES(146,2,'run.held',1,'2026-12-25 09:22:41.645708','{"source": "crtsh"}','d3be846024ea561eb8396456cc8018af');
INSERT INTO runs_run VALUES('c5eab9862dac400bbba3f93b8ad4aea3','larkfield.example','local',0,NULL,'','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7',1,1,'',NULL,'',NULL,'completed','','2026-12-24 05:00:00.044319','2026-12-24 05:00:00.091105',NULL,'2026-12-24 05:00:00.302850',15,'complete',32,'[]',2,1,'41380c9705d6b8a964d337bbf8b13890');
INSERT INTO runs_run VALUES('1d6189f3dedf4856a0ead1b625fc6923','127.0.0.1','local',0,NULL,'','0fb6c80c-ae66-41c0-b7df-d9c78c3f1bd8','c986dc16-9792-425a-b4f4-9a1f71c3adda',1,1,'',NULL,'',NULL,'completed','','2026-12-24 05:00:00.044319','2026-12-24 05:00:00.373477',NULL,'2026-12-24 05:00:00.506580',12,'partial',4,'[]',2,2,'548fab715fbee28af81cbd0516042f38');
INSERT INTO runs_run VALUES('4efa1ec189bb45cf8cd46524d05139e8','alder.example','local',0,NULL,'','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af',1,1,'',NULL,'',NULL,'completed','','2026-12-24 05:00:00.044319','2026-12-24 05:00:00.562974',NULL,'2026-12-24 05:00:00.632607',9,'partial',9,'[]',2,NULL,'095f2b933c7296785fa3fcd93ab921fc');
INSERT INTO runs_run VALUES('9c2895ed2e724094bc2fe6a1b7b40ce6','127.0.0.1','local',0,NULL,'','7325d5d2-b009-4915-a188-9e021274957c','c986dc16-9792-425a-b4f4-9a1f71c3adda',1,1,'',NULL,'',NULL,'completed','','2026-12-24 07:00:00.014948','2026-12-24 07:00:00.038630',NULL,'2026-12-24 07:00:00.176710',12,'partial',4,'[]',3,2,'548fab715fbee28af81cbd0516042f38');
INSERT INTO runs_run VALUES('071ab7f608cf4319949c5e2474fd2f39','larkfield.example','local',0,NULL,'','a532f7b6-fc42-4fe6-9fc2-7bf57667065d','aed8dff7-3e2b-4016-8182-66de5f9783d7',1,1,'',NULL,'',NULL,'completed','','2026-12-25 05:00:00.028841','2026-12-25 05:00:00.058776',NULL,'2026-12-25 05:00:00.249457',15,'complete',32,'[]',3,1,'41380c9705d6b8a964d337bbf8b13890');
INSERT INTO runs_run VALUES('7db05a0ec0974df9a82793d2def4a7c3','alder.example','local',0,NULL,'','1f522470-c6a8-4ef1-b8cc-fd9dc69568d4','9efdfe10-cfff-4253-8907-8c62cc4109af',1,1,'',NULL,'',NULL,'completed','','2026-12-25 06:00:00.034250','2026-12-25 06:00:00.064452',NULL,'2026-12-25 06:00:00.142242',9,'partial',9,'[]',3,NULL,'095f2b933c7296785fa3fcd93ab921fc');
INSERT INTO runs_run VALUES('81ecb2a622f84aedb2da159df8336937','127.0.0.1','local',0,NULL,'','cd782b55-0e90-40e8-abc8-e432e975aaf4','c986dc16-9792-425a-b4f4-9a1f71c3adda',1,1,'',NULL,'',NULL,'completed','','2026-12-25 07:00:00.028330','2026-12-25 07:00:00.057878',NULL,'2026-12-25 07:00:00.153343',12,'partial',4,'[]',4,2,'548fab715fbee28af81cbd0516042f38');
INSERT INTO runs_run VALUES('dc5568eedfef46f2ab997bbf35e2a2e0','larkfield.example','local',0,NULL,'','','',2,1,'',NULL,'',NULL,'completed','','2026-12-25 07:00:00.304471','2026-12-25 07:00:00.334661',NULL,'2026-12-25 07:00:00.438734',17,'partial',22,'[]',4,NULL,'e93e3c5367cf9dff5f5568e9b6e530a3');
INSERT INTO runs_run VALUES('4f746b068b3a4cdfada880d323ba2426','parked.example','local',0,NULL,'','d7515917-0ef6-4d7a-9e6c-a0301aeb79a6','328f9438-2662-4bcd-b24b-eb2dfa177eb5',1,1,'',NULL,'',NULL,'completed','','2026-12-25 09:22:41.091218','2026-12-25 09:22:41.215739',NULL,'2026-12-25 09:22:41.348917',6,'partial',0,'[]',1,NULL,'cf1257a46f7aa2c98e594dd9789d7f65');
INSERT INTO runs_run VALUES('d3be846024ea561eb8396456cc8018af','parked.example','local',0,'4f746b068b3a4cdfada880d323ba2426','','d7515917-0ef6-4d7a-9e6c-a0301aeb79a6','328f9438-2662-4bcd-b24b-eb2dfa177eb5',0,1,'crtsh',NULL,'',NULL,'queued','','2026-12-25 09:22:41.630641',NULL,NULL,NULL,2,'',0,'[]',NULL,NULL,'c92809ffaef8308f4601a397b2dad6fe');
INSERT INTO runs_screenshot VALUES(1,'www.larkfield.example','https://www.larkfield.example/',4,'0000000000000000000000000000000000000000000000000000000000000000','2026-12-25 07:00:00.438734',X'89504E47','dc5568eedfef46f2ab997bbf35e2a2e0');
INSERT INTO allowances_provider VALUES('certspotter','5b7a511b',1.79819055243800735477e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[10.2, 2.2, 8.4, 4.9, 7.5, 4.8, 5.7, 2.4]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('crtsh','8928fd73',1798190561.68499,'[]',1.0,0.0,1.79819056130901122093e+09,1.79819416130901122089e+09,1,0,'[]',0,'[5.3, 11.8, 9.7, 7.2, 21.7, 12.5, 8.2]','[true, true, true, true, true, true, true, false]','crt.sh is being asked too often (HTTP 429).','2026-12-25 09:22:41.685588');
INSERT INTO allowances_provider VALUES('hackertarget','a32b892b',1.79819055244899082181e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[8.8, 3.7, 11.1, 14.6]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('rapiddns','546d5b52',1.7981905524510025978e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[10.5, 2.9, 12.5, 7.8]','[true, false, false, false]','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','2026-12-25 07:00:00.496246');
INSERT INTO allowances_provider VALUES('host:127.0.0.1','',1.79819055217001438134e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[8.9, 1.4, 6.0, 3.4, 9.1, 5.7, 2.1, 6.5, 20.7, 6.6, 7.9, 3.5, 4.0, 1.5, 2.0, 3.6]','[]','',NULL);
INSERT INTO allowances_hold VALUES('d3be846024ea561eb8396456cc8018af','crtsh','1970-01-01 00:00:00',0);
INSERT INTO allowances_requesttotal VALUES(1,'certspotter','answered',200,8,4.60005700006149709224e-02);
INSERT INTO allowances_requesttotal VALUES(2,'crtsh','answered',200,7,0.0764083420017414);
INSERT INTO allowances_requesttotal VALUES(3,'hackertarget','answered',200,4,0.0381319899997834);
INSERT INTO allowances_requesttotal VALUES(4,'rapiddns','answered',200,1,1.0527647999879263807e-02);
INSERT INTO allowances_requesttotal VALUES(5,'sites','answered',200,8,0.032232712998848);
INSERT INTO allowances_requesttotal VALUES(6,'sites','answered',404,8,0.0607403809999596);
INSERT INTO allowances_requesttotal VALUES(7,'rapiddns','answered',403,3,2.31561069995223078876e-02);
INSERT INTO allowances_requesttotal VALUES(8,'crtsh','throttled',429,1,1.06580029996621306054e-02);
INSERT INTO inventory_target VALUES('larkfield.example',5,4,'{"certspotter": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798182000, "latest_run": "dc5568ee-dfef-46f2-ab99-7bbf35e2a2e0", "cut_short_in": []}, "crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798182000, "latest_run": "dc5568ee-dfef-46f2-ab99-7bbf35e2a2e0", "cut_short_in": []}, "dns-resolve": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["ip"], "complete_at": 1798174800, "latest_run": "071ab7f6-08cf-4319-949c-5e2474fd2f39", "cut_short_in": []}, "hackertarget": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798182000, "latest_run": "dc5568ee-dfef-46f2-ab99-7bbf35e2a2e0", "cut_short_in": []}}','.0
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
INSERT INTO inventory_target VALUES('alder.example',4,3,'{"crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798178400, "latest_run": "7db05a0e-c097-4df9-a827-93d2def4a7c3", "cut_short_in": []}, "rapiddns": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1795759200, "latest_run": "fc406a8e-ef57-4913-80b7-9f6ca1a3540f", "cut_short_in": []}}','.0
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
INSERT INTO inventory_target VALUES('127.0.0.1',5,4,'{"page:jobs": {"fingerprint": "51ce05847ede0258", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1795762800, "latest_run": "aaebc61b-9568-460b-8205-e5b1e8e2cfdf", "cut_short_in": []}, "page:offices": {"fingerprint": "ab18fc02ce723954", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798182000, "latest_run": "81ecb2a6-22f8-4aed-b2da-159df8336937", "cut_short_in": []}}',' b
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
INSERT INTO inventory_targetcheckpoint VALUES('127.0.0.1',1,1,X'789CD594C18EDB2010865FC5E2D8960D10B0C1C79E7AE8F6D25BD328C2784868A96D61A25515EDBB1748B2DB5D6DB5D14A3D4446C8339E61F8FE91E780E6A887DE0DDB19B5D5014D7A0BED8FB13B5A36F9214CC10D31D94850034448DE400F8409893E54087A17DD38A4CF24599D9EC1BB0172FA0A99F1D7E421428E4B471DABAC9371E7628A9937A32D71EF8AF31CBDD1B9186D94686A26493ED6EB0873DC847DAE83B486CED4B4C34AD412F39A7458322230888E8204666C6F7349B38F9B793786B871396FB5BE4FCE02385AEB0CBCC8A83B2AAD21CC40C3964AF0AB63CC907A9E2196FBAD500033863EC79EA8DBEADBF73D21D6046776D93F059821D1A75746588D29C5ACA948D31292D60D955C30F9BE1817C61C9ECBBCFA1B35AFDC8B03DA079F6177314EED6241597343D243DB652D1BB538A71765C1F7C77E19177FE7A46710730C00A5835F01EE605B2D519662D87B9F847F51868F1086EBE53FDFFE11FC56879F719B7B5FD157E13F03F4F3F5D23F5CFF119F55B7CEFBEA53DAFE459F075B5B7D71DB5DACA6F4D340F8AF0A9CE6E89BF04BEE53F6E8A2879CF204E001B5CC979D4ED3AC14CD66D4DE3B380D824B47CA251A58CE2558CBB0B235C59C1B86256769939C02EF255D1256C69392756F688D55A318E64C68DC71CBB1D2D436D42C75DFEB144795124CB1A33AE7C54F62ADEFFF0034CBD176');
INSERT INTO inventory_targetcheckpoint VALUES('alder.example',1,1,X'789CDD55ED6AE330107C95E09F779591647D587D9510CC565A3502C5369642AE94BE7B25A7E15AEE4FA0149283C568D6B3BB33C6625F9B946174617C4ECDE3E6B5B14B4EFBF5E44B0E977909632EB8691E360DBA90C33416480B7A8284318C580BB78D9D0E73C48C95574ACF1D77059C422E9C344C7EE5FD5A9317F600B539D3466A6938AD6D23644C79588E754EE3ADA00A7A24E8A526C2B08EF4F44913E39505069D14D4D791F69887B49F963C845AB7DDBD95E40273706E4CFF859F6A0852C2BCEADB36FB29E5110EABC0D3E9D44274B8B4F807AA929A9C174C58CC9623A75C11C608D71BAA1E292DD132A5B4EE7EAFE04ACEDFDF63FBD9628DDDD7CFFDEFFB227F3CC6787E16F65703A5F2BE0D447C06FB72DF1E0E10E2FD3908731DCB0C6F69CB5BC6C44F89FE962E7EA3BABADB94C53A799BBA94BA115D9F2FAE75E37DDDDB7565EEA12CE4955D618618037EECB66BB7E435C604082B4521F5DA2B22AC7004440FC449868E6AE3A5D59567D03B8F8C12EBBD2782CB32D3504D7AABB8B582510375263346F2BE3FDBBA04BBD8DCBDBD034B595F1A');
INSERT INTO inventory_targetcheckpoint VALUES('larkfield.example',1,1,X'789CED57ED8EDA30107C15949F6D1DD9F970125E05A1C889371F3AE344B1295721DEBDEB0055384E2D45E22E3A2121C43A6B7B66773C267BCF58A165AB6BE32D177BAF84C19ABEB3168631AEF0090CFDD06A8BB1E7FD5878205BDB761A438A51210CA856839BBEF2CA6ED32BB0E0F270EA71DD3506BBD6628EC9BB6ACCFB360E9EB373E1166749162771CC29C3474A5830361FB66E1F4F847109312B09ADB290445206A4001E91286465C2531EC972DCB2DCDADC34DD60F3D6CD5BAD0F6E1019355F858CD4860C603AF5131E49A9ED3F905323CA17949D186AB05FA24F8E943006EC886FAC268EB02CF0A91FF82CCA5CD8631B0109E2CF80069C3046826441E325A54BCA7C1AA6098BBFBB80DE98B37F5BC9D5941DD68DBA72EBAD52C76FACC61536F6286897C2BD03199D2DB2603EC89ACE582D36A32E77BB9DAFC4F052B5A0A40FAFC2E9FE51502FEF8D6BA8131F7EF7E1BFA85EDBC45FCAB1F7AECF365E7376EBCEA377DA463A6E424A0CCDC948265A1B018F9574277AF412254B31488C2BA10C38CC42D7E842F564A81126FFB3FE726187AD1BD5AFB2DB88569B937DA12F3572103B7D9E7978F728F2F9DA44344FC997523F25FF9F924FFD98A1E2A99F5C8A1EAFDC1A7C575177297A1F7C0626A866A93405B5287F3DC5769FBF4673F057FA3013BBC35FA7DA127DFB14D67DC20A3E4558D3E661BA7A76EFBEEEB119D84234275778E35833413636A9C12E1CFBE7422B946AE1F4BA7BEB8BF32DF8235164B19429E121C3158A2A2505971101CA7918B29089221D1505329555959010828244947192B234209C4B88AB2C4943E9FE49B02C8B83343AD23A7F587CA2B93EFC06533218EE');
INSERT INTO inventory_asset VALUES(1,'larkfield.example','hostname','api.larkfield.example','api.larkfield.example','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.12"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(2,'larkfield.example','hostname','cdn.larkfield.example','cdn.larkfield.example','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": [], "cname": ["retired.cdn.test"], "wildcard": false, "dangling": true, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(3,'larkfield.example','hostname','legacy.larkfield.example','legacy.larkfield.example','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.20"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(4,'larkfield.example','hostname','mail.larkfield.example','mail.larkfield.example','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.11"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(5,'larkfield.example','hostname','www.larkfield.example','www.larkfield.example','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.10"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(6,'larkfield.example','ip','192.0.2.1','192.0.2.1','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(7,'larkfield.example','ip','192.0.2.10','192.0.2.10','present','2026-11-27 05:00:01.038715','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(8,'larkfield.example','ip','192.0.2.104','192.0.2.104','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(9,'larkfield.example','ip','192.0.2.11','192.0.2.11','present','2026-11-27 05:00:01.038715','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(10,'larkfield.example','ip','192.0.2.116','192.0.2.116','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(11,'larkfield.example','ip','192.0.2.12','192.0.2.12','present','2026-11-27 05:00:01.038715','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(12,'larkfield.example','ip','192.0.2.14','192.0.2.14','present','2026-11-27 05:00:01.038715','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(13,'larkfield.example','ip','192.0.2.149','192.0.2.149','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(14,'larkfield.example','ip','192.0.2.44','192.0.2.44','present','2026-11-27 05:00:01.038715','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(15,'larkfield.example','ip','198.51.100.7','198.51.100.7','gone','2026-11-27 05:00:01.038715','2026-11-27 05:00:01.038715','{"dns-resolve": [1795755601, 0, 2]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(16,'alder.example','hostname','api.alder.example','api.alder.example','present','2026-11-27 06:00:00.166773','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0], "rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(17,'alder.example','hostname','cdn.alder.example','cdn.alder.example','present','2026-11-27 06:00:00.166773','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0], "rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(18,'alder.example','hostname','legacy.alder.example','legacy.alder.example','present','2026-11-27 06:00:00.166773','2026-11-27 06:00:00.166773','{"crtsh": [1795759200, 0, 2], "rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(19,'alder.example','hostname','mail.alder.example','mail.alder.example','present','2026-11-27 06:00:00.166773','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0], "rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(20,'alder.example','hostname','www.alder.example','www.alder.example','present','2026-11-27 06:00:00.166773','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0], "rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(21,'alder.example','ip','192.0.2.114','192.0.2.114','present','2026-11-27 06:00:00.166773','2026-11-27 06:00:00.166773','{"rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(22,'alder.example','ip','192.0.2.135','192.0.2.135','present','2026-11-27 06:00:00.166773','2026-11-27 06:00:00.166773','{"rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(23,'alder.example','ip','192.0.2.166','192.0.2.166','present','2026-11-27 06:00:00.166773','2026-11-27 06:00:00.166773','{"rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(24,'alder.example','ip','192.0.2.214','192.0.2.214','present','2026-11-27 06:00:00.166773','2026-11-27 06:00:00.166773','{"rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(25,'alder.example','ip','192.0.2.34','192.0.2.34','present','2026-11-27 06:00:00.166773','2026-11-27 06:00:00.166773','{"rapiddns": [1795759200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(26,'127.0.0.1','record','jobs: Night porter','jobs: night porter','present','2026-11-27 07:00:00.184528','2026-11-27 07:00:00.184528','{"page:jobs": [1795762800, 0, 0]}','{"url": "http://127.0.0.1:36879/jobs", "fields": {"title": "Night porter"}}',NULL);
INSERT INTO inventory_asset VALUES(27,'127.0.0.1','record','offices: Bern','offices: bern','present','2026-11-27 07:00:00.184528','2026-12-25 07:00:00.153343','{"page:offices": [1798182000, 0, 0]}','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL);
INSERT INTO inventory_asset VALUES(28,'127.0.0.1','record','offices: Leeds','offices: leeds','present','2026-11-27 07:00:00.184528','2026-12-25 07:00:00.153343','{"page:offices": [1798182000, 0, 0]}','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL);
INSERT INTO inventory_asset VALUES(29,'127.0.0.1','record','offices: Zürich','offices: zürich','present','2026-11-27 07:00:00.184528','2026-12-25 07:00:00.153343','{"page:offices": [1798182000, 0, 0]}','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL);
INSERT INTO inventory_asset VALUES(30,'larkfield.example','hostname','grafana.larkfield.example','grafana.larkfield.example','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.19"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(31,'larkfield.example','hostname','shop.larkfield.example','shop.larkfield.example','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.14"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(32,'larkfield.example','hostname','sso.larkfield.example','sso.larkfield.example','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.17"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(33,'larkfield.example','hostname','staging.larkfield.example','staging.larkfield.example','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.16"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(34,'larkfield.example','hostname','status.larkfield.example','status.larkfield.example','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.18"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(35,'larkfield.example','hostname','vpn.larkfield.example','vpn.larkfield.example','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"certspotter": [1798182000, 0, 0], "crtsh": [1798182000, 0, 0], "dns-resolve": [1798174800, 0, 0], "hackertarget": [1798182000, 0, 0]}',NULL,'{"at": 1798174800, "status": "resolved", "addresses": ["192.0.2.15"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(36,'larkfield.example','ip','192.0.2.102','192.0.2.102','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(37,'larkfield.example','ip','192.0.2.107','192.0.2.107','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(38,'larkfield.example','ip','192.0.2.13','192.0.2.13','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(39,'larkfield.example','ip','192.0.2.15','192.0.2.15','present','2026-12-24 05:00:00.302850','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(40,'larkfield.example','ip','192.0.2.16','192.0.2.16','present','2026-12-24 05:00:00.302850','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(41,'larkfield.example','ip','192.0.2.17','192.0.2.17','present','2026-12-24 05:00:00.302850','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(42,'larkfield.example','ip','192.0.2.18','192.0.2.18','present','2026-12-24 05:00:00.302850','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(43,'larkfield.example','ip','192.0.2.19','192.0.2.19','present','2026-12-24 05:00:00.302850','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(44,'larkfield.example','ip','192.0.2.20','192.0.2.20','present','2026-12-24 05:00:00.302850','2026-12-25 05:00:00.249457','{"dns-resolve": [1798174800, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(45,'larkfield.example','ip','192.0.2.224','192.0.2.224','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(46,'larkfield.example','ip','192.0.2.29','192.0.2.29','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(47,'larkfield.example','ip','192.0.2.69','192.0.2.69','present','2026-12-24 05:00:00.302850','2026-12-25 07:00:00.438734','{"hackertarget": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(48,'127.0.0.1','record','offices: Oslo','offices: oslo','present','2026-12-24 05:00:00.506580','2026-12-25 07:00:00.153343','{"page:offices": [1798182000, 0, 0]}','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL);
INSERT INTO inventory_asset VALUES(49,'alder.example','hostname','shop.alder.example','shop.alder.example','present','2026-12-24 05:00:00.632607','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(50,'alder.example','hostname','sso.alder.example','sso.alder.example','present','2026-12-24 05:00:00.632607','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(51,'alder.example','hostname','staging.alder.example','staging.alder.example','present','2026-12-24 05:00:00.632607','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(52,'alder.example','hostname','status.alder.example','status.alder.example','present','2026-12-24 05:00:00.632607','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(53,'alder.example','hostname','vpn.alder.example','vpn.alder.example','present','2026-12-24 05:00:00.632607','2026-12-25 06:00:00.142242','{"crtsh": [1798178400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_change VALUES(1,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.69','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(2,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.29','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(3,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.224','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(4,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.20','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(5,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.19','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(6,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.18','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(7,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.17','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(8,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.16','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(9,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.15','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(10,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.13','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(11,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.107','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(12,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','ip','192.0.2.102','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(13,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','hostname','vpn.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(14,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','hostname','status.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(15,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','hostname','staging.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(16,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','hostname','sso.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(17,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','hostname','shop.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(18,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','new','hostname','grafana.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(19,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850','changed','hostname','cdn.larkfield.example','its CNAME changed from edge.cdn.test to retired.cdn.test',0,'{"fields": {"CNAME": "edge.cdn.test"}}','{"fields": {"CNAME": "retired.cdn.test"}}');
INSERT INTO inventory_change VALUES(20,'127.0.0.1','1d6189f3dedf4856a0ead1b625fc6923','0fb6c80c-ae66-41c0-b7df-d9c78c3f1bd8','c986dc16-9792-425a-b4f4-9a1f71c3adda','2026-12-24 05:00:00.506580','new','record','offices: Oslo','first reported by page:offices',0,NULL,'{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}');
INSERT INTO inventory_change VALUES(21,'127.0.0.1','1d6189f3dedf4856a0ead1b625fc6923','0fb6c80c-ae66-41c0-b7df-d9c78c3f1bd8','c986dc16-9792-425a-b4f4-9a1f71c3adda','2026-12-24 05:00:00.506580','changed','record','offices: Leeds','its field street changed',0,'{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Leeds", "street": "2 Mill Hill"}}','{"url": "http://127.0.0.1:36879/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}');
INSERT INTO inventory_change VALUES(22,'alder.example','4efa1ec189bb45cf8cd46524d05139e8','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-12-24 05:00:00.632607','new','hostname','vpn.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(23,'alder.example','4efa1ec189bb45cf8cd46524d05139e8','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-12-24 05:00:00.632607','new','hostname','status.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(24,'alder.example','4efa1ec189bb45cf8cd46524d05139e8','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-12-24 05:00:00.632607','new','hostname','staging.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(25,'alder.example','4efa1ec189bb45cf8cd46524d05139e8','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-12-24 05:00:00.632607','new','hostname','sso.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(26,'alder.example','4efa1ec189bb45cf8cd46524d05139e8','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-12-24 05:00:00.632607','new','hostname','shop.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(27,'larkfield.example','071ab7f608cf4319949c5e2474fd2f39','a532f7b6-fc42-4fe6-9fc2-7bf57667065d','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-25 05:00:00.249457','gone','ip','198.51.100.7','missing from dns-resolve''s last 2 complete answers',0,NULL,NULL);
INSERT INTO inventory_tally VALUES(1,'larkfield.example','a35ce51c0f934dd2be64431c76864dce','4ab95dd8-6314-4bf8-b6d4-e06633131ab8','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-11-27 05:00:01.038715',1995284,0,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(2,'alder.example','fc406a8eef57491380b79f6ca1a3540f','4a4c5411-87f6-4c4d-a48a-d51ed079f5c7','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-11-27 06:00:00.166773',1995288,0,0,0,0,10,0,0);
INSERT INTO inventory_tally VALUES(3,'127.0.0.1','aaebc61b9568460b8205e5b1e8e2cfdf','f448eff2-9f61-44c2-8422-8841e4d81302','c986dc16-9792-425a-b4f4-9a1f71c3adda','2026-11-27 07:00:00.184528',1995292,0,0,0,0,4,0,0);
INSERT INTO inventory_tally VALUES(4,'larkfield.example','c5eab9862dac400bbba3f93b8ad4aea3','de2c72b6-bdb7-4be0-a598-c2186e67fc75','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-24 05:00:00.302850',1997876,18,1,0,0,33,0,0);
INSERT INTO inventory_tally VALUES(5,'127.0.0.1','1d6189f3dedf4856a0ead1b625fc6923','0fb6c80c-ae66-41c0-b7df-d9c78c3f1bd8','c986dc16-9792-425a-b4f4-9a1f71c3adda','2026-12-24 05:00:00.506580',1997876,1,1,0,0,5,0,0);
INSERT INTO inventory_tally VALUES(6,'alder.example','4efa1ec189bb45cf8cd46524d05139e8','6e5a153e-bce0-4c2e-9f02-73bc1cffb107','9efdfe10-cfff-4253-8907-8c62cc4109af','2026-12-24 05:00:00.632607',1997876,5,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(7,'larkfield.example','071ab7f608cf4319949c5e2474fd2f39','a532f7b6-fc42-4fe6-9fc2-7bf57667065d','aed8dff7-3e2b-4016-8182-66de5f9783d7','2026-12-25 05:00:00.249457',1997972,0,0,1,0,32,0,1);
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
