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
CREATE UNIQUE INDEX "grant_one_current_per_target" ON "runs_grant" ("series", "target") WHERE ("series" > '' AND "withdrawn_at" IS NULL);
CREATE INDEX "grant_by_series" ON "runs_grant" ("series", "target");
CREATE INDEX "runs_checkpoint_run_id_d05b2df8" ON "runs_checkpoint" ("run_id");
CREATE INDEX "runs_recipefailure_series_e002fafb" ON "runs_recipefailure" ("series");
CREATE INDEX "runs_recipefailure_run_id_87956c33" ON "runs_recipefailure" ("run_id");
CREATE INDEX "runs_pagesnapshot_run_id_efc5aa2d" ON "runs_pagesnapshot" ("run_id");
CREATE TABLE "runs_run" ("id" char(32) NOT NULL PRIMARY KEY, "target" text NOT NULL, "origin" varchar(8) NOT NULL, "trial" bool NOT NULL, "retry_of" char(32) NULL, "idempotency_key" varchar(64) NOT NULL, "batch" varchar(36) NOT NULL, "series" varchar(36) NOT NULL, "priority" smallint NOT NULL, "turn" bigint NOT NULL, "held_for" varchar(100) NOT NULL, "slot" smallint NULL, "lease_holder" varchar(32) NOT NULL, "lease_expires_at" datetime NULL, "status" varchar(10) NOT NULL, "error" text NOT NULL, "created_at" datetime NOT NULL, "started_at" datetime NULL, "cancellation_requested_at" datetime NULL, "completed_at" datetime NULL, "last_sequence" integer NOT NULL, "evidence_status" varchar(8) NOT NULL, "result_count" integer NOT NULL, "imported_artifacts" text NOT NULL CHECK ((JSON_VALID("imported_artifacts") OR "imported_artifacts" IS NULL)), "inventory_position" integer NULL, "grant_id" bigint NULL REFERENCES "runs_grant" ("id") DEFERRABLE INITIALLY DEFERRED, "template_id" varchar(32) NOT NULL REFERENCES "runs_runtemplate" ("digest") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "run_status_is_known" CHECK ("status" IN ('queued', 'running', 'cancelling', 'completed', 'failed', 'cancelled')), CONSTRAINT "run_leased_while_executing" CHECK ((("lease_expires_at" IS NOT NULL AND "slot" IS NOT NULL AND "status" IN ('running', 'cancelling')) OR (NOT ("status" IN ('running', 'cancelling')) AND "lease_holder" = '' AND "slot" IS NULL))), CONSTRAINT "run_has_an_end_once_finished" CHECK ((("completed_at" IS NOT NULL AND "status" IN ('completed', 'failed', 'cancelled')) OR (NOT ("status" IN ('completed', 'failed', 'cancelled')) AND "completed_at" IS NULL AND "evidence_status" = ''))));
CREATE UNIQUE INDEX "run_one_per_slot" ON "runs_run" ("slot") WHERE "slot" IS NOT NULL;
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
CREATE TABLE "inventory_target" ("name" text NOT NULL PRIMARY KEY, "version" integer NOT NULL, "position" integer NOT NULL, "standings" text NOT NULL CHECK ((JSON_VALID("standings") OR "standings" IS NULL)), "pairs" text NOT NULL, "progress" text NOT NULL CHECK ((JSON_VALID("progress") OR "progress" IS NULL)));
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
INSERT INTO django_migrations VALUES(1,'contenttypes','0001_initial','2026-12-25 11:17:13.096482');
INSERT INTO django_migrations VALUES(2,'auth','0001_initial','2026-12-25 11:17:13.111576');
INSERT INTO django_migrations VALUES(3,'access','0001_initial','2026-12-25 11:17:13.124006');
INSERT INTO django_migrations VALUES(4,'admin','0001_initial','2026-12-25 11:17:13.141408');
INSERT INTO django_migrations VALUES(5,'admin','0002_logentry_remove_auto_add','2026-12-25 11:17:13.309258');
INSERT INTO django_migrations VALUES(6,'admin','0003_logentry_add_action_flag_choices','2026-12-25 11:17:13.321228');
INSERT INTO django_migrations VALUES(7,'schedules','0001_initial','2026-12-25 11:17:13.418236');
INSERT INTO django_migrations VALUES(8,'alerts','0001_initial','2026-12-25 11:17:13.436062');
INSERT INTO django_migrations VALUES(9,'runs','0001_initial','2026-12-25 11:17:13.693316');
INSERT INTO django_migrations VALUES(10,'allowances','0001_initial','2026-12-25 11:17:13.714520');
INSERT INTO django_migrations VALUES(11,'contenttypes','0002_remove_content_type_name','2026-12-25 11:17:13.726431');
INSERT INTO django_migrations VALUES(12,'auth','0002_alter_permission_name_max_length','2026-12-25 11:17:13.736858');
INSERT INTO django_migrations VALUES(13,'auth','0003_alter_user_email_max_length','2026-12-25 11:17:13.746140');
INSERT INTO django_migrations VALUES(14,'auth','0004_alter_user_username_opts','2026-12-25 11:17:13.755207');
INSERT INTO django_migrations VALUES(15,'auth','0005_alter_user_last_login_null','2026-12-25 11:17:13.764262');
INSERT INTO django_migrations VALUES(16,'auth','0006_require_contenttypes_0002','2026-12-25 11:17:13.765857');
INSERT INTO django_migrations VALUES(17,'auth','0007_alter_validators_add_error_messages','2026-12-25 11:17:13.780103');
INSERT INTO django_migrations VALUES(18,'auth','0008_alter_user_username_max_length','2026-12-25 11:17:13.791085');
INSERT INTO django_migrations VALUES(19,'auth','0009_alter_user_last_name_max_length','2026-12-25 11:17:13.801333');
INSERT INTO django_migrations VALUES(20,'auth','0010_alter_group_name_max_length','2026-12-25 11:17:13.813699');
INSERT INTO django_migrations VALUES(21,'auth','0011_update_proxy_permissions','2026-12-25 11:17:13.815698');
INSERT INTO django_migrations VALUES(22,'auth','0012_alter_user_first_name_max_length','2026-12-25 11:17:13.824739');
INSERT INTO django_migrations VALUES(23,'axes','0001_initial','2026-12-25 11:17:13.828870');
INSERT INTO django_migrations VALUES(24,'axes','0002_auto_20151217_2044','2026-12-25 11:17:13.843353');
INSERT INTO django_migrations VALUES(25,'axes','0003_auto_20160322_0929','2026-12-25 11:17:13.860198');
INSERT INTO django_migrations VALUES(26,'axes','0004_auto_20181024_1538','2026-12-25 11:17:13.879694');
INSERT INTO django_migrations VALUES(27,'axes','0005_remove_accessattempt_trusted','2026-12-25 11:17:13.886372');
INSERT INTO django_migrations VALUES(28,'axes','0006_remove_accesslog_trusted','2026-12-25 11:17:13.889648');
INSERT INTO django_migrations VALUES(29,'axes','0007_alter_accessattempt_unique_together','2026-12-25 11:17:13.893031');
INSERT INTO django_migrations VALUES(30,'axes','0008_accessfailurelog','2026-12-25 11:17:13.895600');
INSERT INTO django_migrations VALUES(31,'axes','0009_add_session_hash','2026-12-25 11:17:13.898530');
INSERT INTO django_migrations VALUES(32,'axes','0010_accessattemptexpiration','2026-12-25 11:17:13.902318');
INSERT INTO django_migrations VALUES(33,'django_q','0001_initial','2026-12-25 11:17:13.907986');
INSERT INTO django_migrations VALUES(34,'django_q','0002_auto_20150630_1624','2026-12-25 11:17:13.913245');
INSERT INTO django_migrations VALUES(35,'django_q','0003_auto_20150708_1326','2026-12-25 11:17:13.923267');
INSERT INTO django_migrations VALUES(36,'django_q','0004_auto_20150710_1043','2026-12-25 11:17:13.930330');
INSERT INTO django_migrations VALUES(37,'django_q','0005_auto_20150718_1506','2026-12-25 11:17:13.936866');
INSERT INTO django_migrations VALUES(38,'django_q','0006_auto_20150805_1817','2026-12-25 11:17:13.944175');
INSERT INTO django_migrations VALUES(39,'django_q','0007_ormq','2026-12-25 11:17:13.947691');
INSERT INTO django_migrations VALUES(40,'django_q','0008_auto_20160224_1026','2026-12-25 11:17:13.951701');
INSERT INTO django_migrations VALUES(41,'django_q','0009_auto_20171009_0915','2026-12-25 11:17:13.955213');
INSERT INTO django_migrations VALUES(42,'django_q','0010_auto_20200610_0856','2026-12-25 11:17:13.963972');
INSERT INTO django_migrations VALUES(43,'django_q','0011_auto_20200628_1055','2026-12-25 11:17:13.969894');
INSERT INTO django_migrations VALUES(44,'django_q','0012_auto_20200702_1608','2026-12-25 11:17:13.973434');
INSERT INTO django_migrations VALUES(45,'django_q','0013_task_attempt_count','2026-12-25 11:17:13.977111');
INSERT INTO django_migrations VALUES(46,'django_q','0014_schedule_cluster','2026-12-25 11:17:13.980714');
INSERT INTO django_migrations VALUES(47,'django_q','0015_alter_schedule_schedule_type','2026-12-25 11:17:13.984139');
INSERT INTO django_migrations VALUES(48,'django_q','0016_schedule_intended_date_kwarg','2026-12-25 11:17:13.987557');
INSERT INTO django_migrations VALUES(49,'django_q','0017_task_cluster_alter','2026-12-25 11:17:13.997445');
INSERT INTO django_migrations VALUES(50,'django_q','0018_task_success_index','2026-12-25 11:17:14.002145');
INSERT INTO django_migrations VALUES(51,'django_q','0019_alter_task_options_alter_ormq_key_alter_ormq_lock_and_more','2026-12-25 11:17:14.083605');
INSERT INTO django_migrations VALUES(52,'harvestview','0001_initial','2026-12-25 11:17:14.087142');
INSERT INTO django_migrations VALUES(53,'inventory','0001_initial','2026-12-25 11:17:14.100620');
INSERT INTO django_migrations VALUES(54,'inventory','0002_search_index','2026-12-25 11:17:14.143115');
INSERT INTO django_migrations VALUES(55,'runs','0002_append_only_events','2026-12-25 11:17:14.178736');
INSERT INTO django_migrations VALUES(56,'sessions','0001_initial','2026-12-25 11:17:14.182196');
INSERT INTO runs_runtemplate VALUES('41380c9705d6b8a964d337bbf8b13890','{"sources": ["certspotter", "crtsh", "hackertarget"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": null, "no_hosts": false, "proxies": false, "dns_resolve": true, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["certspotter", "crtsh", "hackertarget"]','["P0", "P1"]','{}');
INSERT INTO runs_runtemplate VALUES('095f2b933c7296785fa3fcd93ab921fc','{"sources": ["crtsh", "rapiddns"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["crtsh", "rapiddns"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('0d44c5e2d01c9bca12abdee34bdab27c','{"sources": [], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [{"name": "offices", "url": "http://127.0.0.1:39099/offices", "render": false, "wait_for": null, "fields": {"city": {"css": "h3", "xpath": null, "attribute": null, "required": true}, "street": {"css": "p", "xpath": null, "attribute": null, "required": true}}, "item": "ul.offices li", "key": "city", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}, {"name": "jobs", "url": "http://127.0.0.1:39099/jobs", "render": false, "wait_for": null, "fields": {"title": {"css": "h3", "xpath": null, "attribute": null, "required": true}}, "item": "ul.jobs li", "key": "title", "allow_empty": false, "follow": null, "max_pages": 50, "max_depth": 10, "targets": [], "headers": {}}], "priority": "normal"}','[]','["P2"]','{"offices": "3e285d3817528210", "jobs": "267cd15c6b2d864d"}');
INSERT INTO runs_runtemplate VALUES('e93e3c5367cf9dff5f5568e9b6e530a3','{"sources": ["certspotter", "crtsh", "hackertarget", "rapiddns", "virustotal"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "high"}','["certspotter", "crtsh", "hackertarget", "rapiddns", "virustotal"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('cf1257a46f7aa2c98e594dd9789d7f65','{"sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "normal"}','["crtsh"]','["P0"]','{}');
INSERT INTO runs_runtemplate VALUES('c92809ffaef8308f4601a397b2dad6fe','{"sources": ["crtsh"], "limit": 500, "start": 0, "source_workers": 3, "deadline_seconds": 1800, "no_hosts": false, "proxies": false, "dns_resolve": false, "dns_lookup": false, "dns_brute": false, "dns_resolvers": [], "screenshot": false, "pages": [], "priority": "low"}','["crtsh"]','["P0"]','{}');
INSERT INTO runs_grant VALUES(1,'750a04cf-fbe9-43b2-ab7b-74ca583657ee','larkfield.example','P1','Our own zones','demo','2026-11-27 06:00:00.084816','2027-01-04 07:00:00','',NULL);
INSERT INTO runs_grant VALUES(2,'34976ea0-4ebc-4dd3-a990-94ff31796a22','127.0.0.1','P2','The demo''s own site','demo','2026-11-27 06:00:00.097423',NULL,'',NULL);
INSERT INTO runs_checkpoint VALUES(3,'page:offices','{"finished": ["http://127.0.0.1:39099/offices"]}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_checkpoint VALUES(4,'page:offices','{"finished": ["http://127.0.0.1:39099/offices"]}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_checkpoint VALUES(5,'page:offices','{"finished": ["http://127.0.0.1:39099/offices"]}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_resolution VALUES(7,'larkfield.example','no-data','[]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(8,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(9,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(10,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(11,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(12,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(13,'mail.larkfield.example','resolved','["192.0.2.11"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(14,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(15,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(16,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(17,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(18,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_resolution VALUES(19,'larkfield.example','no-data','[]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(20,'mail.larkfield.example','resolved','["192.0.2.11"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(21,'api.larkfield.example','resolved','["192.0.2.12"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(22,'www.larkfield.example','resolved','["192.0.2.10"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(23,'cdn.larkfield.example','resolved','[]','[]','["retired.cdn.test"]',0,1,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(24,'shop.larkfield.example','resolved','["192.0.2.14"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(25,'legacy.larkfield.example','resolved','["192.0.2.20"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(26,'vpn.larkfield.example','resolved','["192.0.2.15"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(27,'staging.larkfield.example','resolved','["192.0.2.16"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(28,'sso.larkfield.example','resolved','["192.0.2.17"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(29,'status.larkfield.example','resolved','["192.0.2.18"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_resolution VALUES(30,'grafana.larkfield.example','resolved','["192.0.2.19"]','[]','[]',0,0,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_recipefailure VALUES(1,'34976ea0-4ebc-4dd3-a990-94ff31796a22','127.0.0.1','jobs','selector-missing','The item selector ''ul.jobs li'' matched nothing.','2026-12-24 07:00:00.185117','2026-12-25 09:00:00.077414','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_pagesnapshot VALUES(1,'127.0.0.1','offices','http://127.0.0.1:39099/offices','c45ecd1b863d1d29b534791b295e2882',1,'<h1>Offices</h1><ul class="offices"><li><h3>Bern</h3><p>Marktgasse 1</p></li><li><h3>Leeds</h3><p>40 Canal Wharf</p></li><li><h3>Zürich</h3><p>Seeweg 3</p></li><li><h3>Oslo</h3><p>Kaigata 4</p></li></ul>','2026-12-25 09:00:00.070106','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_pagesnapshot VALUES(2,'127.0.0.1','jobs','http://127.0.0.1:39099/jobs','c05587181a1e53b9b9427fe7886a654e',1,'<h1>Jobs</h1><ul class="jobs"><li><h3>Night porter</h3></li></ul>','2026-11-27 09:00:00.070200',NULL);
INSERT INTO runs_pagesnapshot VALUES(3,'127.0.0.1','jobs','http://127.0.0.1:39099/jobs','c05587181a1e53b9b9427fe7886a654e',0,'<h1>Jobs</h1><ul class="vacancies"><li><h3>Night porter</h3></li></ul>','2026-12-25 09:00:00.073229','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_finding VALUES(30,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(31,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(32,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(33,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(34,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(35,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(36,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(37,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(38,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(39,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(40,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(41,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(42,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(43,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(44,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(45,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(46,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(47,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(48,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(49,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(50,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(51,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(52,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(53,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(54,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(55,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(56,'ip','192.0.2.11','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(57,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(58,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(59,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(60,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(61,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_finding VALUES(62,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'881dfc31809a43828324093add8183ea');
INSERT INTO runs_finding VALUES(63,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'881dfc31809a43828324093add8183ea');
INSERT INTO runs_finding VALUES(64,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'881dfc31809a43828324093add8183ea');
INSERT INTO runs_finding VALUES(65,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'881dfc31809a43828324093add8183ea');
INSERT INTO runs_finding VALUES(66,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(67,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(68,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(69,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(70,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(71,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(72,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(73,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(74,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_finding VALUES(75,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_finding VALUES(76,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_finding VALUES(77,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_finding VALUES(78,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_finding VALUES(79,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(80,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(81,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(82,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(83,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(84,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(85,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(86,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(87,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(88,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(89,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(90,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(91,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(92,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(93,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(94,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(95,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(96,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(97,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(98,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(99,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(100,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(101,'ip','192.0.2.11','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(102,'ip','192.0.2.12','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(103,'ip','192.0.2.10','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(104,'ip','192.0.2.14','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(105,'ip','192.0.2.20','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(106,'ip','192.0.2.15','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(107,'ip','192.0.2.16','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(108,'ip','192.0.2.17','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(109,'ip','192.0.2.18','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(110,'ip','192.0.2.19','[]','["dns-resolve"]',NULL,NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_finding VALUES(111,'hostname','www.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(112,'hostname','mail.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(113,'hostname','api.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(114,'hostname','cdn.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(115,'hostname','shop.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(116,'hostname','vpn.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(117,'hostname','staging.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(118,'hostname','sso.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(119,'hostname','status.alder.example','["crtsh"]','[]',NULL,NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_finding VALUES(120,'record','offices: Bern','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL,'45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_finding VALUES(121,'record','offices: Leeds','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL,'45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_finding VALUES(122,'record','offices: Zürich','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL,'45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_finding VALUES(123,'record','offices: Oslo','[]','["page:offices"]','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL,'45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_finding VALUES(124,'hostname','www.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(125,'hostname','mail.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(126,'hostname','api.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(127,'hostname','cdn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(128,'hostname','shop.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(129,'hostname','vpn.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(130,'hostname','staging.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(131,'hostname','sso.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(132,'hostname','status.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(133,'hostname','grafana.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(134,'hostname','legacy.larkfield.example','["certspotter", "crtsh", "hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(135,'ip','192.0.2.1','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(136,'ip','192.0.2.44','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(137,'ip','192.0.2.116','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(138,'ip','192.0.2.104','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(139,'ip','192.0.2.69','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(140,'ip','192.0.2.13','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(141,'ip','192.0.2.29','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(142,'ip','192.0.2.102','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(143,'ip','192.0.2.224','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(144,'ip','192.0.2.107','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_finding VALUES(145,'ip','192.0.2.149','["hackertarget"]','[]',NULL,NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_execution VALUES(9,0,'source','certspotter','completed','2026-12-24 07:00:00.101784',1.96455320001405198127e+01,11,'','','','{}',NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_execution VALUES(10,1,'source','crtsh','completed','2026-12-24 07:00:00.101814',1.43345299984503071755e+01,11,'','','','{}',NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_execution VALUES(11,2,'source','hackertarget','completed','2026-12-24 07:00:00.101829',1.43878790004237089306e+01,22,'','','','{}',NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_execution VALUES(12,3,'action','dns-resolve','completed','2026-12-24 07:00:00.107447',3.61418969987425953149e+01,21,'','','','{}',NULL,'4218645c5c434293bbf544a32700617f');
INSERT INTO runs_execution VALUES(13,0,'action','page:offices','completed','2026-12-24 07:00:00.179509',1.77477219986030831933e+01,4,'','','','{}',NULL,'881dfc31809a43828324093add8183ea');
INSERT INTO runs_execution VALUES(14,1,'action','page:jobs','failed','2026-12-24 07:00:00.181912',6.9976269987819250673e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'881dfc31809a43828324093add8183ea');
INSERT INTO runs_execution VALUES(15,0,'source','crtsh','completed','2026-12-24 07:00:00.235240',1.61818950000451877713e+01,9,'','','','{}',NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_execution VALUES(16,1,'source','rapiddns','failed','2026-12-24 07:00:00.235270',1.19020470010582357645e+01,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_execution VALUES(17,0,'action','page:offices','completed','2026-12-24 09:00:00.064894',1.84106959986820584163e+01,4,'','','','{}',NULL,'83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_execution VALUES(18,1,'action','page:jobs','failed','2026-12-24 09:00:00.067930',7.63490200006344821304e+00,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_execution VALUES(19,0,'source','certspotter','completed','2026-12-25 07:00:00.107302',2.29455530006816843524e+01,11,'','','','{}',NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_execution VALUES(20,1,'source','crtsh','completed','2026-12-25 07:00:00.107335',1.68267650005873292684e+01,11,'','','','{}',NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_execution VALUES(21,2,'source','hackertarget','completed','2026-12-25 07:00:00.107350',1.33179730000847484916e+01,22,'','','','{}',NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_execution VALUES(22,3,'action','dns-resolve','completed','2026-12-25 07:00:00.111650',3.96713280006224522367e+01,21,'','','','{}',NULL,'e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_execution VALUES(23,0,'source','crtsh','completed','2026-12-25 08:00:00.076244',1.66129829995043110102e+01,9,'','','','{}',NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_execution VALUES(24,1,'source','rapiddns','failed','2026-12-25 08:00:00.076318',1.05879019993153633549e+01,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_execution VALUES(25,0,'action','page:offices','completed','2026-12-25 09:00:00.069986',1.83763910008565289899e+01,4,'','','','{}',NULL,'45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_execution VALUES(26,1,'action','page:jobs','failed','2026-12-25 09:00:00.073125',9.47011500102235,0,'selector-missing','selector-missing','The item selector ''ul.jobs li'' matched nothing.','{}',NULL,'45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_execution VALUES(27,0,'source','certspotter','completed','2026-12-25 09:00:00.204814',2.63734629988903179764e+01,11,'','','','{}',NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_execution VALUES(28,1,'source','crtsh','completed','2026-12-25 09:00:00.204849',1.25125819995446363463e+01,11,'','','','{}',NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_execution VALUES(29,2,'source','hackertarget','completed','2026-12-25 09:00:00.204865',1.33702210005139932036e+01,22,'','','','{}',NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_execution VALUES(30,3,'source','rapiddns','failed','2026-12-25 09:00:00.205282',7.57692300066992174834e+00,0,'access-denied','','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','{}',NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_execution VALUES(31,4,'source','virustotal','skipped','2026-12-25 09:00:00.208462',1.19794000056572258472e-01,0,'missing-credentials','','No key is set. Get a key from VirusTotal, set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart.','{}',NULL,'22742e242d954af998aa78050a790641');
INSERT INTO runs_execution VALUES(32,0,'source','crtsh','rate-limited','2026-12-25 11:17:21.608272',1.3234726000519003719e+01,0,'http-429','','crt.sh is being asked too often (HTTP 429).','{}','2026-12-25 12:17:21.608351','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(38,1,'run.queued',1,'2026-12-24 07:00:00.017639','{"priority": "normal"}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(39,1,'run.queued',1,'2026-12-24 07:00:00.017639','{"priority": "normal"}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(40,1,'run.queued',1,'2026-12-24 07:00:00.017639','{"priority": "normal"}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(41,2,'run.started',1,'2026-12-24 07:00:00.037769','{}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(42,3,'execution.started',1,'2026-12-24 07:00:00.114683','{"source": "certspotter"}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(43,4,'execution.started',1,'2026-12-24 07:00:00.114683','{"source": "crtsh"}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(44,5,'execution.started',1,'2026-12-24 07:00:00.114683','{"source": "hackertarget"}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(45,6,'findings.stored',1,'2026-12-24 07:00:00.114683','{"source": "crtsh", "count": 11}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(46,7,'execution.finished',1,'2026-12-24 07:00:00.114683','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(47,8,'findings.stored',1,'2026-12-24 07:00:00.114683','{"source": "hackertarget", "count": 22}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(48,9,'execution.finished',1,'2026-12-24 07:00:00.114683','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(49,10,'findings.stored',1,'2026-12-24 07:00:00.114683','{"source": "certspotter", "count": 11}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(50,11,'execution.finished',1,'2026-12-24 07:00:00.114683','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(51,12,'execution.started',1,'2026-12-24 07:00:00.114683','{"action": "dns-resolve"}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(52,13,'findings.stored',1,'2026-12-24 07:00:00.114683','{"action": "dns-resolve", "count": 21}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(53,14,'execution.finished',1,'2026-12-24 07:00:00.114683','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(54,15,'run.completed',1,'2026-12-24 07:00:00.114683','{"evidence_status": "complete", "result_count": 32, "error": null}','4218645c5c434293bbf544a32700617f');
INSERT INTO runs_runevent VALUES(55,2,'run.started',1,'2026-12-24 07:00:00.147648','{}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(56,3,'execution.started',1,'2026-12-24 07:00:00.187472','{"action": "page:offices"}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(57,4,'page.fetched',1,'2026-12-24 07:00:00.187472','{"recipe": "offices", "url": "http://127.0.0.1:39099/offices", "status": 200, "depth": 0}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(58,5,'page.extracted',1,'2026-12-24 07:00:00.187472','{"recipe": "offices", "url": "http://127.0.0.1:39099/offices", "records": 4, "links": 0}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(59,6,'findings.stored',1,'2026-12-24 07:00:00.187472','{"action": "page:offices", "count": 4}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(60,7,'execution.finished',1,'2026-12-24 07:00:00.187472','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(61,8,'execution.started',1,'2026-12-24 07:00:00.187472','{"action": "page:jobs"}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(62,9,'page.fetched',1,'2026-12-24 07:00:00.187472','{"recipe": "jobs", "url": "http://127.0.0.1:39099/jobs", "status": 200, "depth": 0}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(63,10,'page.failed',1,'2026-12-24 07:00:00.187472','{"recipe": "jobs", "url": "http://127.0.0.1:39099/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(64,11,'execution.finished',1,'2026-12-24 07:00:00.187472','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(65,12,'run.completed',1,'2026-12-24 07:00:00.187472','{"evidence_status": "partial", "result_count": 4, "error": null}','881dfc31809a43828324093add8183ea');
INSERT INTO runs_runevent VALUES(66,2,'run.started',1,'2026-12-24 07:00:00.208800','{}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(67,3,'execution.started',1,'2026-12-24 07:00:00.237698','{"source": "crtsh"}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(68,4,'execution.started',1,'2026-12-24 07:00:00.237698','{"source": "rapiddns"}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(69,5,'request.failed',1,'2026-12-24 07:00:00.237698','{"source": "rapiddns", "url": "http://127.0.0.1:60703/rapiddns/subdomain/alder.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(70,6,'execution.finished',1,'2026-12-24 07:00:00.237698','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(71,7,'findings.stored',1,'2026-12-24 07:00:00.237698','{"source": "crtsh", "count": 9}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(72,8,'execution.finished',1,'2026-12-24 07:00:00.237698','{"source": "crtsh", "status": "completed", "result_count": 9, "stop_reason": null, "detail": ""}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(73,9,'run.completed',1,'2026-12-24 07:00:00.237698','{"evidence_status": "partial", "result_count": 9, "error": null}','88f522ed8b7c4a50a5b4e5836e653854');
INSERT INTO runs_runevent VALUES(74,1,'run.queued',1,'2026-12-24 09:00:00.016300','{"priority": "normal"}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(75,2,'run.started',1,'2026-12-24 09:00:00.031259','{}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(76,3,'execution.started',1,'2026-12-24 09:00:00.074589','{"action": "page:offices"}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(77,4,'page.fetched',1,'2026-12-24 09:00:00.074589','{"recipe": "offices", "url": "http://127.0.0.1:39099/offices", "status": 200, "depth": 0}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(78,5,'page.extracted',1,'2026-12-24 09:00:00.074589','{"recipe": "offices", "url": "http://127.0.0.1:39099/offices", "records": 4, "links": 0}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(79,6,'findings.stored',1,'2026-12-24 09:00:00.074589','{"action": "page:offices", "count": 4}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(80,7,'execution.finished',1,'2026-12-24 09:00:00.074589','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(81,8,'execution.started',1,'2026-12-24 09:00:00.074589','{"action": "page:jobs"}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(82,9,'page.fetched',1,'2026-12-24 09:00:00.074589','{"recipe": "jobs", "url": "http://127.0.0.1:39099/jobs", "status": 200, "depth": 0}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(83,10,'page.failed',1,'2026-12-24 09:00:00.074589','{"recipe": "jobs", "url": "http://127.0.0.1:39099/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(84,11,'execution.finished',1,'2026-12-24 09:00:00.074589','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(85,12,'run.completed',1,'2026-12-24 09:00:00.074589','{"evidence_status": "partial", "result_count": 4, "error": null}','83eea2ac210c43d8893c75555eefaf96');
INSERT INTO runs_runevent VALUES(86,1,'run.queued',1,'2026-12-25 07:00:00.016884','{"priority": "normal"}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(87,2,'run.started',1,'2026-12-25 07:00:00.036065','{}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(88,3,'execution.started',1,'2026-12-25 07:00:00.119279','{"source": "certspotter"}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(89,4,'execution.started',1,'2026-12-25 07:00:00.119279','{"source": "crtsh"}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(90,5,'execution.started',1,'2026-12-25 07:00:00.119279','{"source": "hackertarget"}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(91,6,'findings.stored',1,'2026-12-25 07:00:00.119279','{"source": "hackertarget", "count": 22}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(92,7,'execution.finished',1,'2026-12-25 07:00:00.119279','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(93,8,'findings.stored',1,'2026-12-25 07:00:00.119279','{"source": "crtsh", "count": 11}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(94,9,'execution.finished',1,'2026-12-25 07:00:00.119279','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(95,10,'findings.stored',1,'2026-12-25 07:00:00.119279','{"source": "certspotter", "count": 11}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(96,11,'execution.finished',1,'2026-12-25 07:00:00.119279','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(97,12,'execution.started',1,'2026-12-25 07:00:00.119279','{"action": "dns-resolve"}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(98,13,'findings.stored',1,'2026-12-25 07:00:00.119279','{"action": "dns-resolve", "count": 21}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(99,14,'execution.finished',1,'2026-12-25 07:00:00.119279','{"action": "dns-resolve", "status": "completed", "result_count": 21, "stop_reason": null, "detail": ""}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(100,15,'run.completed',1,'2026-12-25 07:00:00.119279','{"evidence_status": "complete", "result_count": 32, "error": null}','e829be62aff145209c715ab81dd8a5e9');
INSERT INTO runs_runevent VALUES(101,1,'run.queued',1,'2026-12-25 08:00:00.024440','{"priority": "normal"}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(102,2,'run.started',1,'2026-12-25 08:00:00.048750','{}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(103,3,'execution.started',1,'2026-12-25 08:00:00.079641','{"source": "crtsh"}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(104,4,'execution.started',1,'2026-12-25 08:00:00.079641','{"source": "rapiddns"}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(105,5,'request.failed',1,'2026-12-25 08:00:00.079641','{"source": "rapiddns", "url": "http://127.0.0.1:60703/rapiddns/subdomain/alder.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(106,6,'execution.finished',1,'2026-12-25 08:00:00.079641','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(107,7,'findings.stored',1,'2026-12-25 08:00:00.079641','{"source": "crtsh", "count": 9}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(108,8,'execution.finished',1,'2026-12-25 08:00:00.079641','{"source": "crtsh", "status": "completed", "result_count": 9, "stop_reason": null, "detail": ""}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(109,9,'run.completed',1,'2026-12-25 08:00:00.079641','{"evidence_status": "partial", "result_count": 9, "error": null}','0a147d12038f4b3ba7705af0f42017c1');
INSERT INTO runs_runevent VALUES(110,1,'run.queued',1,'2026-12-25 09:00:00.016408','{"priority": "normal"}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(111,2,'run.started',1,'2026-12-25 09:00:00.034387','{}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(112,3,'execution.started',1,'2026-12-25 09:00:00.079818','{"action": "page:offices"}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(113,4,'page.fetched',1,'2026-12-25 09:00:00.079818','{"recipe": "offices", "url": "http://127.0.0.1:39099/offices", "status": 200, "depth": 0}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(114,5,'page.extracted',1,'2026-12-25 09:00:00.079818','{"recipe": "offices", "url": "http://127.0.0.1:39099/offices", "records": 4, "links": 0}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(115,6,'findings.stored',1,'2026-12-25 09:00:00.079818','{"action": "page:offices", "count": 4}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(116,7,'execution.finished',1,'2026-12-25 09:00:00.079818','{"action": "page:offices", "status": "completed", "result_count": 4, "stop_reason": null, "detail": ""}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(117,8,'execution.started',1,'2026-12-25 09:00:00.079818','{"action": "page:jobs"}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(118,9,'page.fetched',1,'2026-12-25 09:00:00.079818','{"recipe": "jobs", "url": "http://127.0.0.1:39099/jobs", "status": 200, "depth": 0}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(119,10,'page.failed',1,'2026-12-25 09:00:00.079818','{"recipe": "jobs", "url": "http://127.0.0.1:39099/jobs", "cause": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(120,11,'execution.finished',1,'2026-12-25 09:00:00.079818','{"action": "page:jobs", "status": "failed", "result_count": 0, "stop_reason": "selector-missing", "detail": "The item selector ''ul.jobs li'' matched nothing."}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(121,12,'run.completed',1,'2026-12-25 09:00:00.079818','{"evidence_status": "partial", "result_count": 4, "error": null}','45d29ff890d24ec8a070fee9786f5b8b');
INSERT INTO runs_runevent VALUES(122,1,'run.queued',1,'2026-12-25 09:00:00.154837','{"priority": "high"}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(123,2,'run.started',1,'2026-12-25 09:00:00.170100','{}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(124,3,'execution.started',1,'2026-12-25 09:00:00.213945','{"source": "certspotter"}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(125,4,'execution.started',1,'2026-12-25 09:00:00.213945','{"source": "crtsh"}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(126,5,'execution.started',1,'2026-12-25 09:00:00.213945','{"source": "hackertarget"}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(127,6,'findings.stored',1,'2026-12-25 09:00:00.213945','{"source": "crtsh", "count": 11}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(128,7,'execution.finished',1,'2026-12-25 09:00:00.213945','{"source": "crtsh", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(129,8,'execution.started',1,'2026-12-25 09:00:00.213945','{"source": "rapiddns"}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(130,9,'findings.stored',1,'2026-12-25 09:00:00.213945','{"source": "hackertarget", "count": 22}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(131,10,'execution.finished',1,'2026-12-25 09:00:00.213945','{"source": "hackertarget", "status": "completed", "result_count": 22, "stop_reason": null, "detail": ""}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(132,11,'execution.started',1,'2026-12-25 09:00:00.213945','{"source": "virustotal"}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(133,12,'execution.finished',1,'2026-12-25 09:00:00.213945','{"source": "virustotal", "status": "skipped", "result_count": 0, "stop_reason": "missing-credentials", "detail": "No key is set. Get a key from VirusTotal, set HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY and restart."}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(134,13,'request.failed',1,'2026-12-25 09:00:00.213945','{"source": "rapiddns", "url": "http://127.0.0.1:60703/rapiddns/subdomain/larkfield.example", "status": 403, "reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key.", "attempt": 1}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(135,14,'execution.finished',1,'2026-12-25 09:00:00.213945','{"source": "rapiddns", "status": "failed", "result_count": 0, "stop_reason": "access-denied", "detail": "RapidDNS denied access (HTTP 403). If it takes a key, check the key."}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(136,15,'findings.stored',1,'2026-12-25 09:00:00.213945','{"source": "certspotter", "count": 11}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(137,16,'execution.finished',1,'2026-12-25 09:00:00.213945','{"source": "certspotter", "status": "completed", "result_count": 11, "stop_reason": null, "detail": ""}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(138,17,'run.completed',1,'2026-12-25 09:00:00.213945','{"evidence_status": "partial", "result_count": 22, "error": null}','22742e242d954af998aa78050a790641');
INSERT INTO runs_runevent VALUES(139,1,'run.queued',1,'2026-12-25 11:17:21.514781','{"priority": "normal"}','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(140,2,'run.started',1,'2026-12-25 11:17:21.582438','{}','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(141,3,'execution.started',1,'2026-12-25 11:17:21.609919','{"source": "crtsh"}','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(142,4,'request.failed',1,'2026-12-25 11:17:21.609919','{"source": "crtsh", "url": "http://127.0.0.1:60703/crtsh/", "status": 429, "reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429).", "attempt": 1}','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(143,5,'execution.finished',1,'2026-12-25 11:17:21.609919','{"source": "crtsh", "status": "rate-limited", "result_count": 0, "stop_reason": "http-429", "detail": "crt.sh is being asked too often (HTTP 429)."}','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(144,6,'run.completed',1,'2026-12-25 11:17:21.609919','{"evidence_status": "partial", "result_count": 0, "error": null}','8eebc5257b014b70929e0c801d4c754a');
INSERT INTO runs_runevent VALUES(145,1,'run.queued',1,'2026-12-25 11:17:21.635481','{"priority": "low"}','4eba4f4a131d5a8fa12f58eba24f4cf8');
INSERT INTO runs_runevent VALUES(146,2,'run.held',1,'2026-12-25 11:17:21.640598','{"source": "crtsh"}','4eba4f4a131d5a8fa12f58eba24f4cf8');
INSERT INTO runs_run VALUES('4218645c5c434293bbf544a32700617f','larkfield.example','local',0,NULL,'','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee',1,1,'',NULL,'',NULL,'completed','','2026-12-24 07:00:00.017639','2026-12-24 07:00:00.036823',NULL,'2026-12-24 07:00:00.114083',15,'complete',32,'[]',2,1,'41380c9705d6b8a964d337bbf8b13890');
INSERT INTO runs_run VALUES('881dfc31809a43828324093add8183ea','127.0.0.1','local',0,NULL,'','1d86c8b3-7a64-4dd6-aad4-3dcceaa7ef97','34976ea0-4ebc-4dd3-a990-94ff31796a22',1,1,'',NULL,'',NULL,'completed','','2026-12-24 07:00:00.017639','2026-12-24 07:00:00.146796',NULL,'2026-12-24 07:00:00.186830',12,'partial',4,'[]',2,2,'0d44c5e2d01c9bca12abdee34bdab27c');
INSERT INTO runs_run VALUES('88f522ed8b7c4a50a5b4e5836e653854','alder.example','local',0,NULL,'','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff',1,1,'',NULL,'',NULL,'completed','','2026-12-24 07:00:00.017639','2026-12-24 07:00:00.207980',NULL,'2026-12-24 07:00:00.237140',9,'partial',9,'[]',2,NULL,'095f2b933c7296785fa3fcd93ab921fc');
INSERT INTO runs_run VALUES('83eea2ac210c43d8893c75555eefaf96','127.0.0.1','local',0,NULL,'','d928ba6e-5408-47b7-abaa-a49d189e5758','34976ea0-4ebc-4dd3-a990-94ff31796a22',1,1,'',NULL,'',NULL,'completed','','2026-12-24 09:00:00.016300','2026-12-24 09:00:00.030263',NULL,'2026-12-24 09:00:00.073891',12,'partial',4,'[]',3,2,'0d44c5e2d01c9bca12abdee34bdab27c');
INSERT INTO runs_run VALUES('e829be62aff145209c715ab81dd8a5e9','larkfield.example','local',0,NULL,'','92fbe67b-4645-411c-b2f3-90574c52f56a','750a04cf-fbe9-43b2-ab7b-74ca583657ee',1,1,'',NULL,'',NULL,'completed','','2026-12-25 07:00:00.016884','2026-12-25 07:00:00.034966',NULL,'2026-12-25 07:00:00.118707',15,'complete',32,'[]',3,1,'41380c9705d6b8a964d337bbf8b13890');
INSERT INTO runs_run VALUES('0a147d12038f4b3ba7705af0f42017c1','alder.example','local',0,NULL,'','474b6e97-68bf-42de-a869-c82497be9c4f','ea7d295c-8567-47af-84d3-679501059eff',1,1,'',NULL,'',NULL,'completed','','2026-12-25 08:00:00.024440','2026-12-25 08:00:00.047511',NULL,'2026-12-25 08:00:00.078843',9,'partial',9,'[]',3,NULL,'095f2b933c7296785fa3fcd93ab921fc');
INSERT INTO runs_run VALUES('45d29ff890d24ec8a070fee9786f5b8b','127.0.0.1','local',0,NULL,'','7f171a32-57f8-4949-a7f3-12128e3b898f','34976ea0-4ebc-4dd3-a990-94ff31796a22',1,1,'',NULL,'',NULL,'completed','','2026-12-25 09:00:00.016408','2026-12-25 09:00:00.033263',NULL,'2026-12-25 09:00:00.079132',12,'partial',4,'[]',4,2,'0d44c5e2d01c9bca12abdee34bdab27c');
INSERT INTO runs_run VALUES('22742e242d954af998aa78050a790641','larkfield.example','local',0,NULL,'','','',2,1,'',NULL,'',NULL,'completed','','2026-12-25 09:00:00.154837','2026-12-25 09:00:00.168848',NULL,'2026-12-25 09:00:00.213232',17,'partial',22,'[]',4,NULL,'e93e3c5367cf9dff5f5568e9b6e530a3');
INSERT INTO runs_run VALUES('8eebc5257b014b70929e0c801d4c754a','parked.example','local',0,NULL,'','11714892-0bdf-41e8-b3e6-3524c078e859','1c221ffe-ce4c-498d-b8e1-b0fe7db28a6f',1,1,'',NULL,'',NULL,'completed','','2026-12-25 11:17:21.514781','2026-12-25 11:17:21.580697',NULL,'2026-12-25 11:17:21.609235',6,'partial',0,'[]',1,NULL,'cf1257a46f7aa2c98e594dd9789d7f65');
INSERT INTO runs_run VALUES('4eba4f4a131d5a8fa12f58eba24f4cf8','parked.example','local',0,'8eebc5257b014b70929e0c801d4c754a','','11714892-0bdf-41e8-b3e6-3524c078e859','1c221ffe-ce4c-498d-b8e1-b0fe7db28a6f',0,1,'crtsh',NULL,'',NULL,'queued','','2026-12-25 11:17:21.635481',NULL,NULL,NULL,2,'',0,'[]',NULL,NULL,'c92809ffaef8308f4601a397b2dad6fe');
INSERT INTO runs_screenshot VALUES(1,'www.larkfield.example','https://www.larkfield.example/',4,'0000000000000000000000000000000000000000000000000000000000000000','2026-12-25 09:00:00.213232',X'89504E47','22742e242d954af998aa78050a790641');
INSERT INTO allowances_provider VALUES('certspotter','f5de8d53',1.79819743797301959987e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[6.9, 1.4, 7.9, 1.8, 9.6, 1.4, 7.7, 1.9]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('crtsh','72263269',1.79819744165000629425e+09,'[]',1.0,0.0,1.79819744159999632838e+09,1.79820104159999632834e+09,1,0,'[]',0,'[13.8, 5.5, 5.3, 5.5, 6.4, 6.1, 5.5]','[true, true, true, true, true, true, true, false]','crt.sh is being asked too often (HTTP 429).','2026-12-25 11:17:21.650745');
INSERT INTO allowances_provider VALUES('hackertarget','3fa477ad',1.79819743797599673274e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[6.4, 3.6, 4.1, 4.2]','[true, true, true, true]','',NULL);
INSERT INTO allowances_provider VALUES('rapiddns','8463dfc4',1.79819743797800827029e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[4.2, 3.6, 4.9, 2.3]','[true, false, false, false]','RapidDNS denied access (HTTP 403). If it takes a key, check the key.','2026-12-25 09:00:00.240260');
INSERT INTO allowances_provider VALUES('host:127.0.0.1','',1.79819743784298610687e+09,'[]',1.0,0.0,0.0,0.0,0,0,'[]',0,'[4.7, 1.2, 1.9, 1.0, 4.9, 1.2, 1.9, 0.8, 5.0, 1.1, 2.1, 1.0, 4.9, 1.2, 2.8, 1.3]','[]','',NULL);
INSERT INTO allowances_hold VALUES('4eba4f4a131d5a8fa12f58eba24f4cf8','crtsh','1970-01-01 00:00:00',0);
INSERT INTO allowances_requesttotal VALUES(1,'certspotter','answered',200,8,3.86314070001390064135e-02);
INSERT INTO allowances_requesttotal VALUES(2,'crtsh','answered',200,7,4.80305979999684495851e-02);
INSERT INTO allowances_requesttotal VALUES(3,'hackertarget','answered',200,4,1.83067509988177334889e-02);
INSERT INTO allowances_requesttotal VALUES(4,'rapiddns','answered',200,1,4.201822001050459221e-03);
INSERT INTO allowances_requesttotal VALUES(5,'sites','answered',200,8,8.88590100112196523696e-03);
INSERT INTO allowances_requesttotal VALUES(6,'sites','answered',404,8,2.81784590006282087415e-02);
INSERT INTO allowances_requesttotal VALUES(7,'rapiddns','answered',403,3,1.08366980002756463363e-02);
INSERT INTO allowances_requesttotal VALUES(8,'crtsh','throttled',429,1,3.81108900000981520861e-03);
INSERT INTO inventory_target VALUES('larkfield.example',5,4,'{"certspotter": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798189200, "latest_run": "22742e24-2d95-4af9-98aa-78050a790641", "cut_short_in": []}, "crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798189200, "latest_run": "22742e24-2d95-4af9-98aa-78050a790641", "cut_short_in": []}, "dns-resolve": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["ip"], "complete_at": 1798182000, "latest_run": "e829be62-aff1-4520-9c71-5ab81dd8a5e9", "cut_short_in": []}, "hackertarget": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798189200, "latest_run": "22742e24-2d95-4af9-98aa-78050a790641", "cut_short_in": []}}','.0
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
y.','{}');
INSERT INTO inventory_target VALUES('alder.example',4,3,'{"crtsh": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798185600, "latest_run": "0a147d12-038f-4b3b-a770-5af0f42017c1", "cut_short_in": []}, "rapiddns": {"fingerprint": "", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1795766400, "latest_run": "37b44bc6-ddcd-4f62-a6e1-219b381f9bd2", "cut_short_in": []}}','.0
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
y.','{}');
INSERT INTO inventory_target VALUES('127.0.0.1',5,4,'{"page:jobs": {"fingerprint": "267cd15c6b2d864d", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1795770000, "latest_run": "a3fd9e42-37ee-4d6e-9ae9-4317e0ea8870", "cut_short_in": []}, "page:offices": {"fingerprint": "3e285d3817528210", "edition": 0, "baselines": ["complete", "findings"], "witness_of": ["*"], "complete_at": 1798189200, "latest_run": "45d29ff8-90d2-4ec8-a070-fee9786f5b8b", "cut_short_in": []}}',' b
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
ür','{}');
INSERT INTO inventory_target VALUES('parked.example',1,1,'{}','','{}');
INSERT INTO inventory_targetcheckpoint VALUES('127.0.0.1',1,1,X'789CD594CD8EDB2010805FC5F2B15B127E6C637CECA9876E2FBD358D228C87842DB52D205A55D1BE7B8124CDA6AAB451A51E6221CB33CC30F3CDE039943EC87130E3D6975D712867B985EE69EA8F928E7A70B333638872491BAE0652ABA6A743DB5443F9BE286130C14C63DCC651EAA5076B4648EEAB524D3F660B01925D3CEA18651D856713A28DDF4C3ADBBDCBCAB3F546A660848B9A731C9FB86565001F366E9FE29492E941404511E300A81A1A4042824015231C30C8B6E5388554FBB0F1BBC9858D497EABF54B5466C0496BA3E0AF8C0C685B0FAC25BCA62D25F8EE1813A4F41E42CE6F553A5093CBAD4A6DED8ACF66BB0BC51C5DC025EDECC043648F9F14D3061182282FB0E8308E6B81795D71FA90851B6DAE6FD1EA35655AA90D8772EF6CE2DC853077CB25A17C11CF59908E092CC432FBE68A821D8E7D0A2658482E57000977DC5B1B8BFB1AF5D4E0AEF8FA6D8FB156CEA8DD7F85BDDCA87FE23DBB5F232B137E26A73F207C7000F9B27E0178866DC1DE2CC32780C1DF6F017EA77F41A7C5A3B1B6F8185F6FD27F0037DE2FFC39FB0BFBA374DFC336FDE405B9C0E7F9B293719AE5449218A4B5064E83E0D691724B69B8EE6BAD788F6A0A35AA54A351CB748B1AC044CB2A62499DEC5825780312A30A7A15630E0C4921301295D631AC6824A5D18E0851B373C5CEAB3A1570FDF20B2E64D06E');
INSERT INTO inventory_targetcheckpoint VALUES('alder.example',1,1,X'789CDD56DB8ADB3010FD95A0C7B632BAD8B2B4BF62829175D90814D9580A6959F6DF3B721A9ADDBEA40F85A4208C667C66E69CC1D2F80DE5A2930DE935A397DD1B326BC9876DE7C1E7D6650DA9808DD0B71D723694302730095893CE2E86E46AE080CC7C5CA22BAEE220F492710FC63914C0E471F61BEECBE6BCA2475D93D35E75BD102DA969A32E2E97713DD53A88F753DB4E46606B8DC5AD170C6BE12866544D5C52AF26CB6A49732A633ECC6B19438D1BF6EFE05CF512AC4DF9BFD05305E99C5DD9F80DE830E792F4712318DDAB363F1A1DAD5B1BF75D5732D5BFAC2E3BD00B5B4698C0140AF53B225F0881D5904E1222BF6EC69D98DF5FC870ABB2AEFDC78EFFF91E14A4538C9727A00714965A962AD690863594B6FF8AF45FF2BAEDED5187F87C9DBD550091CF2DE07C3E3FB70063D3F309F87438857890C3F98917EF1E92177B98CBEC232FFE08B4B69179D030903774358B8E31B85FB3EDDE29790F77C9BDD51D9710CC26DC4A48A8A4A1D818CF3DA5ACF57CDA7E06746F99EA0C969DE871DB6B8F656B3916208550D229E73DE0A8521D53E222EBBAE855E6FEFD2786755F02');
INSERT INTO inventory_targetcheckpoint VALUES('larkfield.example',1,1,X'789CED57618FE22010FD2BA61FEF8E06B095D6BF628CA1656A9B456A0A9E7B31FEF71B50375537396F37BACDC6A4310E1DE0CDBC3753D845D649A31AB3B4D174B48B4AE89C5DB7CE4117EC0ADF40B7EE1AE3D08EA25FA30854E39AD6A049D12AA405DD18F0D36751D9AED61A1C783F9C7A58778EC6B671E863176D15FC7E84C193F742FAC599C85331E119F5CB6AE9C0BA45B7F1FB4422A7599E724526502424490A4EB232E5649C71A8F28A969C157ECB72E316B66E3BB768FCBCD97CEF0731A2FABB04A38C251DD856FF867B86D4AC1F18532DCB17949DEC96E0BE054F3E28692DB8802F64134758CE631AF398D1C49B6BA4113040FCCB299F10C60817232AA694E213276CC2C7D9CF60DCE8B3BBCCE4AC1F9D7F7CBACD46EBC32F666316D5AD7546AE42F2E4BA89B5EC5EAA06B48AE155FA4CDD0BEB79A7B986DAABDC775F9E57C2BB2EB7A763175DAB011BA3DB7806A3E3362AE4482934ED517A6F9CF283B64226BD0682FAB42A65A7D0AEA4B6E0314BB344DD2E7B43B5B48BB7F5A723D76DFCA87955ED4A36C61E058F4AAE5527B7E634731FC8BB10D6DD74F5AF5C5FCBEA12593E20C95F601B10B27E3196CA3C8BF13F8B318B5386FD95C6E2BC1CF1F3B184D867D437F8E8C1D5D94335D4FAA4834576B7F2FC34323E5464C990CE1797744E0684ADDF6EB19EF5B3DF7EECF0C3BEE4F0D3674FC352967F9EFC7D8CBFE4CBF9DB6EB74FF23E461E7D387961BF1A173C40F1A6935A3770BCEEDE7A71BE85D024AFAA4AA41901410B9254404921654A4A915196B11CD2345C2D444A254DCA8A5405E42419E39EB21005114929D36C3C4905783DB11C81E5FC40C2E961E99194F9FE2F4C5616D3');
INSERT INTO inventory_asset VALUES(1,'larkfield.example','hostname','api.larkfield.example','api.larkfield.example','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.12"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(2,'larkfield.example','hostname','cdn.larkfield.example','cdn.larkfield.example','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": [], "cname": ["retired.cdn.test"], "wildcard": false, "dangling": true, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(3,'larkfield.example','hostname','legacy.larkfield.example','legacy.larkfield.example','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.20"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(4,'larkfield.example','hostname','mail.larkfield.example','mail.larkfield.example','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.11"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(5,'larkfield.example','hostname','www.larkfield.example','www.larkfield.example','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.10"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(6,'larkfield.example','ip','192.0.2.1','192.0.2.1','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(7,'larkfield.example','ip','192.0.2.10','192.0.2.10','present','2026-11-27 07:00:00.416238','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(8,'larkfield.example','ip','192.0.2.104','192.0.2.104','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(9,'larkfield.example','ip','192.0.2.11','192.0.2.11','present','2026-11-27 07:00:00.416238','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(10,'larkfield.example','ip','192.0.2.116','192.0.2.116','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(11,'larkfield.example','ip','192.0.2.12','192.0.2.12','present','2026-11-27 07:00:00.416238','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(12,'larkfield.example','ip','192.0.2.14','192.0.2.14','present','2026-11-27 07:00:00.416238','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(13,'larkfield.example','ip','192.0.2.149','192.0.2.149','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(14,'larkfield.example','ip','192.0.2.44','192.0.2.44','present','2026-11-27 07:00:00.416238','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(15,'larkfield.example','ip','198.51.100.7','198.51.100.7','gone','2026-11-27 07:00:00.416238','2026-11-27 07:00:00.416238','{"dns-resolve": [1795762800, 0, 2]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(16,'alder.example','hostname','api.alder.example','api.alder.example','present','2026-11-27 08:00:00.058008','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0], "rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(17,'alder.example','hostname','cdn.alder.example','cdn.alder.example','present','2026-11-27 08:00:00.058008','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0], "rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(18,'alder.example','hostname','legacy.alder.example','legacy.alder.example','present','2026-11-27 08:00:00.058008','2026-11-27 08:00:00.058008','{"crtsh": [1795766400, 0, 2], "rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(19,'alder.example','hostname','mail.alder.example','mail.alder.example','present','2026-11-27 08:00:00.058008','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0], "rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(20,'alder.example','hostname','www.alder.example','www.alder.example','present','2026-11-27 08:00:00.058008','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0], "rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(21,'alder.example','ip','192.0.2.114','192.0.2.114','present','2026-11-27 08:00:00.058008','2026-11-27 08:00:00.058008','{"rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(22,'alder.example','ip','192.0.2.135','192.0.2.135','present','2026-11-27 08:00:00.058008','2026-11-27 08:00:00.058008','{"rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(23,'alder.example','ip','192.0.2.166','192.0.2.166','present','2026-11-27 08:00:00.058008','2026-11-27 08:00:00.058008','{"rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(24,'alder.example','ip','192.0.2.214','192.0.2.214','present','2026-11-27 08:00:00.058008','2026-11-27 08:00:00.058008','{"rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(25,'alder.example','ip','192.0.2.34','192.0.2.34','present','2026-11-27 08:00:00.058008','2026-11-27 08:00:00.058008','{"rapiddns": [1795766400, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(26,'127.0.0.1','record','jobs: Night porter','jobs: night porter','present','2026-11-27 09:00:00.075472','2026-11-27 09:00:00.075472','{"page:jobs": [1795770000, 0, 0]}','{"url": "http://127.0.0.1:39099/jobs", "fields": {"title": "Night porter"}}',NULL);
INSERT INTO inventory_asset VALUES(27,'127.0.0.1','record','offices: Bern','offices: bern','present','2026-11-27 09:00:00.075472','2026-12-25 09:00:00.079132','{"page:offices": [1798189200, 0, 0]}','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Bern", "street": "Marktgasse 1"}}',NULL);
INSERT INTO inventory_asset VALUES(28,'127.0.0.1','record','offices: Leeds','offices: leeds','present','2026-11-27 09:00:00.075472','2026-12-25 09:00:00.079132','{"page:offices": [1798189200, 0, 0]}','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}',NULL);
INSERT INTO inventory_asset VALUES(29,'127.0.0.1','record','offices: Zürich','offices: zürich','present','2026-11-27 09:00:00.075472','2026-12-25 09:00:00.079132','{"page:offices": [1798189200, 0, 0]}','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Z\u00fcrich", "street": "Seeweg 3"}}',NULL);
INSERT INTO inventory_asset VALUES(30,'larkfield.example','hostname','grafana.larkfield.example','grafana.larkfield.example','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.19"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(31,'larkfield.example','hostname','shop.larkfield.example','shop.larkfield.example','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.14"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(32,'larkfield.example','hostname','sso.larkfield.example','sso.larkfield.example','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.17"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(33,'larkfield.example','hostname','staging.larkfield.example','staging.larkfield.example','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.16"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(34,'larkfield.example','hostname','status.larkfield.example','status.larkfield.example','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.18"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(35,'larkfield.example','hostname','vpn.larkfield.example','vpn.larkfield.example','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"certspotter": [1798189200, 0, 0], "crtsh": [1798189200, 0, 0], "dns-resolve": [1798182000, 0, 0], "hackertarget": [1798189200, 0, 0]}',NULL,'{"at": 1798182000, "status": "resolved", "addresses": ["192.0.2.15"], "cname": [], "wildcard": false, "dangling": false, "has_resolved": true, "nxdomains": 0, "withdrawn": false}');
INSERT INTO inventory_asset VALUES(36,'larkfield.example','ip','192.0.2.102','192.0.2.102','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(37,'larkfield.example','ip','192.0.2.107','192.0.2.107','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(38,'larkfield.example','ip','192.0.2.13','192.0.2.13','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(39,'larkfield.example','ip','192.0.2.15','192.0.2.15','present','2026-12-24 07:00:00.114083','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(40,'larkfield.example','ip','192.0.2.16','192.0.2.16','present','2026-12-24 07:00:00.114083','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(41,'larkfield.example','ip','192.0.2.17','192.0.2.17','present','2026-12-24 07:00:00.114083','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(42,'larkfield.example','ip','192.0.2.18','192.0.2.18','present','2026-12-24 07:00:00.114083','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(43,'larkfield.example','ip','192.0.2.19','192.0.2.19','present','2026-12-24 07:00:00.114083','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(44,'larkfield.example','ip','192.0.2.20','192.0.2.20','present','2026-12-24 07:00:00.114083','2026-12-25 07:00:00.118707','{"dns-resolve": [1798182000, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(45,'larkfield.example','ip','192.0.2.224','192.0.2.224','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(46,'larkfield.example','ip','192.0.2.29','192.0.2.29','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(47,'larkfield.example','ip','192.0.2.69','192.0.2.69','present','2026-12-24 07:00:00.114083','2026-12-25 09:00:00.213232','{"hackertarget": [1798189200, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(48,'127.0.0.1','record','offices: Oslo','offices: oslo','present','2026-12-24 07:00:00.186830','2026-12-25 09:00:00.079132','{"page:offices": [1798189200, 0, 0]}','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}',NULL);
INSERT INTO inventory_asset VALUES(49,'alder.example','hostname','shop.alder.example','shop.alder.example','present','2026-12-24 07:00:00.237140','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(50,'alder.example','hostname','sso.alder.example','sso.alder.example','present','2026-12-24 07:00:00.237140','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(51,'alder.example','hostname','staging.alder.example','staging.alder.example','present','2026-12-24 07:00:00.237140','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(52,'alder.example','hostname','status.alder.example','status.alder.example','present','2026-12-24 07:00:00.237140','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_asset VALUES(53,'alder.example','hostname','vpn.alder.example','vpn.alder.example','present','2026-12-24 07:00:00.237140','2026-12-25 08:00:00.078843','{"crtsh": [1798185600, 0, 0]}',NULL,NULL);
INSERT INTO inventory_change VALUES(1,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.69','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(2,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.29','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(3,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.224','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(4,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.20','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(5,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.19','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(6,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.18','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(7,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.17','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(8,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.16','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(9,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.15','first reported by dns-resolve',0,NULL,NULL);
INSERT INTO inventory_change VALUES(10,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.13','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(11,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.107','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(12,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','ip','192.0.2.102','first reported by hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(13,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','hostname','vpn.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(14,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','hostname','status.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(15,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','hostname','staging.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(16,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','hostname','sso.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(17,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','hostname','shop.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(18,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','new','hostname','grafana.larkfield.example','first reported by certspotter, crtsh and hackertarget',0,NULL,NULL);
INSERT INTO inventory_change VALUES(19,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083','changed','hostname','cdn.larkfield.example','its CNAME changed from edge.cdn.test to retired.cdn.test',0,'{"fields": {"CNAME": "edge.cdn.test"}}','{"fields": {"CNAME": "retired.cdn.test"}}');
INSERT INTO inventory_change VALUES(20,'127.0.0.1','881dfc31809a43828324093add8183ea','1d86c8b3-7a64-4dd6-aad4-3dcceaa7ef97','34976ea0-4ebc-4dd3-a990-94ff31796a22','2026-12-24 07:00:00.186830','new','record','offices: Oslo','first reported by page:offices',0,NULL,'{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Oslo", "street": "Kaigata 4"}}');
INSERT INTO inventory_change VALUES(21,'127.0.0.1','881dfc31809a43828324093add8183ea','1d86c8b3-7a64-4dd6-aad4-3dcceaa7ef97','34976ea0-4ebc-4dd3-a990-94ff31796a22','2026-12-24 07:00:00.186830','changed','record','offices: Leeds','its field street changed',0,'{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Leeds", "street": "2 Mill Hill"}}','{"url": "http://127.0.0.1:39099/offices", "fields": {"city": "Leeds", "street": "40 Canal Wharf"}}');
INSERT INTO inventory_change VALUES(22,'alder.example','88f522ed8b7c4a50a5b4e5836e653854','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff','2026-12-24 07:00:00.237140','new','hostname','vpn.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(23,'alder.example','88f522ed8b7c4a50a5b4e5836e653854','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff','2026-12-24 07:00:00.237140','new','hostname','status.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(24,'alder.example','88f522ed8b7c4a50a5b4e5836e653854','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff','2026-12-24 07:00:00.237140','new','hostname','staging.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(25,'alder.example','88f522ed8b7c4a50a5b4e5836e653854','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff','2026-12-24 07:00:00.237140','new','hostname','sso.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(26,'alder.example','88f522ed8b7c4a50a5b4e5836e653854','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff','2026-12-24 07:00:00.237140','new','hostname','shop.alder.example','first reported by crtsh',0,NULL,NULL);
INSERT INTO inventory_change VALUES(27,'larkfield.example','e829be62aff145209c715ab81dd8a5e9','92fbe67b-4645-411c-b2f3-90574c52f56a','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-25 07:00:00.118707','gone','ip','198.51.100.7','missing from dns-resolve''s last 2 complete answers',0,NULL,NULL);
INSERT INTO inventory_tally VALUES(1,'larkfield.example','7908952d6eb444b28c52382ef9f0c21b','49fff758-e70b-4fe0-baa5-c7801819e559','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-11-27 07:00:00.416238',1995292,0,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(2,'alder.example','37b44bc6ddcd4f62a6e1219b381f9bd2','83fda538-212b-48cd-98c1-ccf3f1124f3b','ea7d295c-8567-47af-84d3-679501059eff','2026-11-27 08:00:00.058008',1995296,0,0,0,0,10,0,0);
INSERT INTO inventory_tally VALUES(3,'127.0.0.1','a3fd9e4237ee4d6e9ae94317e0ea8870','7fb5fc7b-52e5-4c6f-83f8-6e01fa4390af','34976ea0-4ebc-4dd3-a990-94ff31796a22','2026-11-27 09:00:00.075472',1995300,0,0,0,0,4,0,0);
INSERT INTO inventory_tally VALUES(4,'larkfield.example','4218645c5c434293bbf544a32700617f','e0b47f5e-7549-4aef-9a47-e48bd173d04c','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-24 07:00:00.114083',1997884,18,1,0,0,33,0,0);
INSERT INTO inventory_tally VALUES(5,'127.0.0.1','881dfc31809a43828324093add8183ea','1d86c8b3-7a64-4dd6-aad4-3dcceaa7ef97','34976ea0-4ebc-4dd3-a990-94ff31796a22','2026-12-24 07:00:00.186830',1997884,1,1,0,0,5,0,0);
INSERT INTO inventory_tally VALUES(6,'alder.example','88f522ed8b7c4a50a5b4e5836e653854','68f01ca3-92d3-486e-99bf-8326f7264eb3','ea7d295c-8567-47af-84d3-679501059eff','2026-12-24 07:00:00.237140',1997884,5,0,0,0,15,0,0);
INSERT INTO inventory_tally VALUES(7,'larkfield.example','e829be62aff145209c715ab81dd8a5e9','92fbe67b-4645-411c-b2f3-90574c52f56a','750a04cf-fbe9-43b2-ab7b-74ca583657ee','2026-12-25 07:00:00.118707',1997980,0,0,1,0,32,0,1);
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
