BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE answers (
	id VARCHAR(36) NOT NULL,
	player_id INTEGER NOT NULL,
	answered_at BIGINT NOT NULL,
	game VARCHAR NOT NULL,
	rules VARCHAR,
	skill VARCHAR NOT NULL,
	system VARCHAR,
	hand VARCHAR NOT NULL,
	upcard VARCHAR NOT NULL,
	cards VARCHAR NOT NULL,
	answer VARCHAR NOT NULL,
	best VARCHAR NOT NULL,
	correct BOOLEAN NOT NULL,
	cost BIGINT NOT NULL,
	milliseconds BIGINT NOT NULL,
	CONSTRAINT pk_answers PRIMARY KEY (id),
	CONSTRAINT fk_answers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "answers" VALUES('01a2acd7-4226-74f1-93b8-f9afd24f6a18',1,1798196118,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','7S 3C 2D QC','stand','hit',0,158000,1);
INSERT INTO "answers" VALUES('01a2acd7-422c-7061-aa3f-ff421c08201b',1,1798196118,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','7D 3C 2D JH','stand','hit',0,158000,1);
INSERT INTO "answers" VALUES('01a2acd7-422f-70e6-be07-30b51fece00c',1,1798196118,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','7H 3H 2H JH','stand','hit',0,158000,1);
INSERT INTO "answers" VALUES('01a2acd7-455f-7801-b2e8-bfccf483b8b5',2,1798196118,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=early,insurance=yes,penetration=75,bets=yes,peek=no,rsa=yes,charlie=5','running','halves','running count','','6D 7D AD 9S 7C 10H 8D KD 4S 10C 3C 2H','-2.5','0',0,0,0);
CREATE TABLE hands (
	round_id INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	number INTEGER NOT NULL,
	player_id INTEGER NOT NULL,
	game VARCHAR NOT NULL,
	played_at BIGINT NOT NULL,
	cards VARCHAR NOT NULL,
	total INTEGER NOT NULL,
	actions VARCHAR NOT NULL,
	bet BIGINT,
	insurance BIGINT,
	net BIGINT,
	outcome VARCHAR NOT NULL,
	reason VARCHAR NOT NULL, sitting VARCHAR(36) DEFAULT '' NOT NULL, round_number INTEGER DEFAULT '0' NOT NULL,
	CONSTRAINT pk_hands PRIMARY KEY (round_id, seat, number),
	CONSTRAINT fk_hands_round_id FOREIGN KEY(round_id) REFERENCES rounds (id),
	CONSTRAINT fk_hands_player_id FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "hands" VALUES(1,1,1,1,'blackjack',1798196115,'8S 8C',16,'split stand',100,NULL,100,'win','dealer bust','01a2acd7-38b1-7409-afca-7f0f52b1f048',1);
INSERT INTO "hands" VALUES(1,1,2,1,'blackjack',1798196115,'8H 6S',14,'stand',100,NULL,100,'win','dealer bust','01a2acd7-38b1-7409-afca-7f0f52b1f048',1);
INSERT INTO "hands" VALUES(1,2,1,2,'blackjack',1798196115,'10H 9D',19,'stand',100,NULL,100,'win','dealer bust','01a2acd7-38b1-7409-afca-7f0f52b1f048',1);
INSERT INTO "hands" VALUES(2,1,1,2,'kindof',1798196116,'6C',6,'',NULL,NULL,0,'abandoned','unfinished','01a2acd7-3b6d-7822-bb1b-c6bb07194728',1);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	CONSTRAINT uq_players_key UNIQUE ("key")
);
INSERT INTO "players" VALUES(1,'Zoë','zoë');
INSERT INTO "players" VALUES(2,'bo','bo');
CREATE TABLE rounds (
	id INTEGER NOT NULL,
	uuid VARCHAR(36) NOT NULL,
	session_id VARCHAR(36) NOT NULL,
	number INTEGER NOT NULL,
	played_at BIGINT NOT NULL,
	seats VARCHAR NOT NULL,
	cards VARCHAR NOT NULL,
	actions VARCHAR NOT NULL,
	target INTEGER,
	dealer_cards VARCHAR,
	dealer_total INTEGER,
	upcard INTEGER,
	hand_count INTEGER NOT NULL,
	partial BOOLEAN NOT NULL, shoe INTEGER, shoe_place INTEGER, undealt VARCHAR,
	CONSTRAINT pk_rounds PRIMARY KEY (id),
	CONSTRAINT fk_rounds_session_id FOREIGN KEY(session_id) REFERENCES sessions (id),
	CONSTRAINT uq_rounds_uuid UNIQUE (uuid),
	CONSTRAINT uq_rounds_session_id_number UNIQUE (session_id, number)
);
INSERT INTO "rounds" VALUES(1,'d4ba345f-63d4-4f56-95f9-b020c9d40493','01a2acd7-38b1-7409-afca-7f0f52b1f048',1,1798196115,'#1:10/1000 #2:10/1000','8S 10H AC 8H 9D 8C 6S 5D 6D 2S KD','decline decline split stand stand stand',NULL,'AC 5D 6D 2S KD',24,1,3,0,1,0,NULL);
INSERT INTO "rounds" VALUES(2,'d90005ff-bfd0-46b2-9daf-c8ce6f2554ff','01a2acd7-3b6d-7822-bb1b-c6bb07194728',1,1798196116,'#1','6C','',17,NULL,NULL,NULL,1,0,1,0,'KD KS KH 10H 8D 3C 5S 2S 5C 9H AC AS JH JD QS QC 9C 4S 3S 3D JC 6H AH 8H 6S 2H AD 4D 3H 4H');
CREATE TABLE sessions (
	id VARCHAR(36) NOT NULL,
	game VARCHAR NOT NULL,
	rules VARCHAR,
	dealt VARCHAR NOT NULL,
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('01a2acd7-38b1-7409-afca-7f0f52b1f048','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=early,insurance=yes,penetration=75,bets=yes,peek=no,rsa=yes,charlie=5','stacked');
INSERT INTO "sessions" VALUES('01a2acd7-3b6d-7822-bb1b-c6bb07194728','kindof',NULL,'seeded');
CREATE UNIQUE INDEX ix_rounds_order ON rounds (played_at, session_id, number);
CREATE INDEX ix_hands_totals ON hands (player_id, game, outcome, reason, net);
CREATE INDEX ix_hands_seat ON hands (game, seat, played_at, round_id);
CREATE INDEX ix_hands_timeline ON hands (player_id, game, played_at, sitting, round_number, number, outcome, net);
CREATE VIEW hand_log AS
SELECT rounds.session_id, rounds.uuid AS round_id, strftime('%Y-%m-%dT%H:%M:%S+00:00', hands.played_at, 'unixepoch') AS played_at,
    hands.game, sessions.rules, rounds.number AS round, hands.seat, hands.number AS hand,
    players.name AS player, hands.cards, hands.total, rounds.dealer_cards, rounds.dealer_total,
    rounds.target, hands.actions, hands.bet / 10 AS bet,
    CAST(hands.net AS DOUBLE PRECISION) / 10 AS net, hands.outcome, hands.reason,
    CAST(hands.insurance AS DOUBLE PRECISION) / 10 AS insurance, sessions.dealt
FROM hands
JOIN rounds ON rounds.id = hands.round_id
JOIN sessions ON sessions.id = rounds.session_id
JOIN players ON players.id = hands.player_id;
CREATE TRIGGER place_hand AFTER INSERT ON hands WHEN NEW.sitting = '' BEGIN
            UPDATE hands SET (sitting, round_number) =
                (SELECT session_id, number FROM rounds WHERE id = NEW.round_id)
            WHERE round_id = NEW.round_id;
        END;
CREATE UNIQUE INDEX ix_answers_timeline ON answers (player_id, answered_at, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
COMMIT;
