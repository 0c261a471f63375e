BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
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
INSERT INTO "answers" VALUES('01a2cc92-cb0f-7449-94ba-6ebedebc1b2b',6,1798728502,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 9','9','5S 4D 9H','stand','hit',0,490574,1);
INSERT INTO "answers" VALUES('01a2cc92-cb14-702c-9b26-745d5d374fc3',6,1798728502,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','KD 2D 10S','stand','hit',0,164677,1);
INSERT INTO "answers" VALUES('01a2cc92-cb17-70c0-9647-6852e2289cf1',6,1798728502,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 9','9','5H 4S 9H','stand','hit',0,490574,0);
INSERT INTO "answers" VALUES('01a2cc92-cb18-7c8a-9cf5-7d4f0e4c2f84',6,1798728502,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','JH 2C KS','stand','hit',0,164677,0);
INSERT INTO "answers" VALUES('01a2cc92-cb1a-768a-af39-89307f3ca7f3',6,1798728502,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 9','9','5D 4H 9S','stand','hit',0,490574,0);
INSERT INTO "answers" VALUES('01a2cc92-cb1b-7e24-b5d0-4fbb93371814',6,1798728502,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','QS 2D JD','stand','hit',0,164677,0);
INSERT INTO "answers" VALUES('01a2cc92-cca0-708a-b623-e8190df7d81a',7,1798728502,'blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','chart',NULL,'hard 12','10','JH 2D KS','stand','hit',0,614493,1);
INSERT INTO "answers" VALUES('01a2cc92-cca4-74c3-922a-fa8487e7331c',7,1798728502,'blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','chart',NULL,'hard 12','10','10C 2H 10H','stand','hit',0,614493,1);
INSERT INTO "answers" VALUES('01a2cc92-cca6-7985-9a1b-2fb6931d0c69',7,1798728502,'blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','chart',NULL,'hard 12','10','QS 2H JS','stand','hit',0,614493,1);
CREATE TABLE "former_names" (
	"key" VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	confirmed BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_former_names PRIMARY KEY ("key", player_id), 
	CONSTRAINT fk_former_names_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "former_names" VALUES('sam',9,0);
INSERT INTO "former_names" VALUES('kim',10,1);
CREATE TABLE "grades" (
	round_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	hand INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	abandoned INTEGER NOT NULL, 
	stacked INTEGER NOT NULL, 
	payoff INTEGER NOT NULL, 
	hands INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	decisions INTEGER NOT NULL, 
	"right" INTEGER NOT NULL, 
	cost BIGINT NOT NULL, 
	expected BIGINT NOT NULL, 
	variance BIGINT NOT NULL, 
	expected_hands BIGINT NOT NULL, 
	expected_wins BIGINT NOT NULL, 
	mistakes VARCHAR, 
	finer BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_grades PRIMARY KEY (round_id, seat, hand), 
	CONSTRAINT fk_grades_round_id FOREIGN KEY(round_id, seat, hand) REFERENCES hands (round_id, seat, number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "grades" VALUES(7,1,1,3,1,0,0,-10,1,0,1,0,10095761319,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[1,7],["hit","stand","double","surrender"],5,0,0,[],false,false],"stand","double",10095761319,"soft 18: stand against 2, 7 or 8, double against 3 to 6 (stand if you can''t), otherwise hit"]]',0);
INSERT INTO "grades" VALUES(8,1,1,3,1,0,0,-10,1,0,1,0,19779918635,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[1,6],["hit","stand","double","surrender"],4,0,0,[],false,false],"stand","double",19779918635,"soft 17: double against 3 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(9,1,1,3,1,0,0,-10,1,0,1,0,4095443902,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,10],["hit","stand","double","surrender"],10,0,0,[],false,false],"stand","surrender",4095443902,"hard 16: stand against 2 to 6, surrender against 9 to A, otherwise hit; with three or more cards, stand against 10"]]',0);
INSERT INTO "grades" VALUES(10,1,1,3,1,0,0,-10,1,0,1,0,40156868503,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,6],["hit","stand","double","surrender"],4,0,0,[],false,false],"stand","double",40156868503,"hard 9: double against 3 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(11,1,1,3,1,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(12,1,1,3,1,0,0,10,1,1,1,0,9122305230,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,6],["hit","stand","double","split","surrender"],2,3,0,[],false,false],"stand","split",9122305230,"pair of 6s: split against 2 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(13,1,1,3,1,0,0,10,1,1,1,0,21885680556,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[7,7],["hit","stand","double","split","surrender"],3,3,0,[],false,false],"stand","split",21885680556,"pair of 7s: split against 2 to 7, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(14,1,1,3,1,0,0,-10,1,0,1,0,69184953945,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[5,5],["hit","stand","double","split","surrender"],9,3,0,[],false,false],"stand","double",69184953945,"pair of 5s: double against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(15,1,1,3,1,0,0,-10,1,0,1,0,14951926485,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[8,8],["hit","stand","double","split","surrender"],9,3,0,[],false,false],"stand","split",14951926485,"pair of 8s: always split"]]',0);
INSERT INTO "grades" VALUES(16,1,1,3,1,0,0,10,1,1,1,0,56883942075,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,6],["hit","stand","double","surrender"],10,0,0,[],false,false],"stand","hit",56883942075,"hard 10: double against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(17,1,1,3,1,0,0,-10,1,0,1,0,10095761319,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[1,7],["hit","stand","double","surrender"],5,0,0,[],false,false],"stand","double",10095761319,"soft 18: stand against 2, 7 or 8, double against 3 to 6 (stand if you can''t), otherwise hit"]]',0);
INSERT INTO "grades" VALUES(18,1,1,3,1,0,0,-10,1,0,1,0,19779918635,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[1,6],["hit","stand","double","surrender"],4,0,0,[],false,false],"stand","double",19779918635,"soft 17: double against 3 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(19,1,1,3,1,0,0,-10,1,0,1,0,4095443902,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,10],["hit","stand","double","surrender"],10,0,0,[],false,false],"stand","surrender",4095443902,"hard 16: stand against 2 to 6, surrender against 9 to A, otherwise hit; with three or more cards, stand against 10"]]',0);
INSERT INTO "grades" VALUES(20,1,1,3,1,0,0,-10,1,0,1,0,40156868503,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,6],["hit","stand","double","surrender"],4,0,0,[],false,false],"stand","double",40156868503,"hard 9: double against 3 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(21,1,1,3,1,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(22,1,1,3,1,0,0,10,1,1,1,0,9122305230,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,6],["hit","stand","double","split","surrender"],2,3,0,[],false,false],"stand","split",9122305230,"pair of 6s: split against 2 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(23,1,1,3,1,0,0,10,1,1,1,0,21885680556,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[7,7],["hit","stand","double","split","surrender"],3,3,0,[],false,false],"stand","split",21885680556,"pair of 7s: split against 2 to 7, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(24,1,1,3,1,0,0,-10,1,0,1,0,69184953945,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[5,5],["hit","stand","double","split","surrender"],9,3,0,[],false,false],"stand","double",69184953945,"pair of 5s: double against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(25,1,1,3,1,0,0,-10,1,0,1,0,14951926485,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[8,8],["hit","stand","double","split","surrender"],9,3,0,[],false,false],"stand","split",14951926485,"pair of 8s: always split"]]',0);
INSERT INTO "grades" VALUES(26,1,1,3,1,0,0,10,1,1,1,0,56883942075,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,6],["hit","stand","double","surrender"],10,0,0,[],false,false],"stand","hit",56883942075,"hard 10: double against 2 to 9, otherwise hit"]]',0);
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
	reason VARCHAR NOT NULL, sitting VARCHAR(36) DEFAULT '' NOT NULL, round_number INTEGER DEFAULT '0' NOT NULL, assisted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_hands PRIMARY KEY (round_id, seat, number), 
	CONSTRAINT fk_hands_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT fk_hands_player_id FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "hands" VALUES(1,1,1,1,'blackjack',1790000000,'10S 10C',20,'stand',100,NULL,100,'win','higher total','01a0c450-6c00-7000-a3ce-86ce5797c891',1,0);
INSERT INTO "hands" VALUES(1,2,1,2,'blackjack',1790000000,'10H 8S',18,'stand',100,NULL,-100,'loss','lower total','01a0c450-6c00-7000-a3ce-86ce5797c891',1,0);
INSERT INTO "hands" VALUES(2,1,1,3,'blackjack',1790000100,'10S 10H',20,'stand',NULL,NULL,NULL,'win','higher total','01a0c451-f2a0-7000-8643-1afb1c2ab4d0',1,0);
INSERT INTO "hands" VALUES(3,1,1,4,'blackjack',1790000200,'10S 10H',20,'stand',NULL,NULL,NULL,'win','higher total','01a0c453-7940-7000-ad1e-990052150126',1,0);
INSERT INTO "hands" VALUES(4,1,1,5,'blackjack',1790000300,'10S 8S',18,'stand',NULL,NULL,NULL,'loss','lower total','01a0c454-ffe0-7000-aeb5-6ea9678505da',1,0);
INSERT INTO "hands" VALUES(5,1,1,6,'blackjack',1798728499,'10H QS',20,'stand',50,NULL,0,'push','equal totals','01a2cc92-c2d8-7396-8cbc-5885ffbfd17e',1,0);
INSERT INTO "hands" VALUES(6,1,1,6,'blackjack',1798728499,'5S 4D',9,'stand',50,NULL,50,'win','dealer bust','01a2cc92-c2d8-7396-8cbc-5885ffbfd17e',2,0);
INSERT INTO "hands" VALUES(7,1,1,8,'blackjack',1798728502,'AH 7D',18,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',1,0);
INSERT INTO "hands" VALUES(8,1,1,8,'blackjack',1798728502,'AH 6H',17,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',2,0);
INSERT INTO "hands" VALUES(9,1,1,8,'blackjack',1798728502,'JS 6S',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',3,0);
INSERT INTO "hands" VALUES(10,1,1,8,'blackjack',1798728502,'6D 3D',9,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',4,0);
INSERT INTO "hands" VALUES(11,1,1,8,'blackjack',1798728502,'AC 8S',19,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',5,0);
INSERT INTO "hands" VALUES(12,1,1,8,'blackjack',1798728502,'6C 6S',12,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',6,0);
INSERT INTO "hands" VALUES(13,1,1,8,'blackjack',1798728502,'7S 7C',14,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',7,0);
INSERT INTO "hands" VALUES(14,1,1,8,'blackjack',1798728502,'5C 5C',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',8,0);
INSERT INTO "hands" VALUES(15,1,1,8,'blackjack',1798728502,'8C 8H',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',9,0);
INSERT INTO "hands" VALUES(16,1,1,8,'blackjack',1798728502,'6D 4H',10,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',10,0);
INSERT INTO "hands" VALUES(17,1,1,9,'blackjack',1798728503,'AH 7D',18,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',1,0);
INSERT INTO "hands" VALUES(18,1,1,9,'blackjack',1798728503,'AH 6H',17,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',2,0);
INSERT INTO "hands" VALUES(19,1,1,9,'blackjack',1798728503,'JS 6S',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',3,0);
INSERT INTO "hands" VALUES(20,1,1,9,'blackjack',1798728503,'6D 3D',9,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',4,0);
INSERT INTO "hands" VALUES(21,1,1,9,'blackjack',1798728503,'AC 8S',19,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',5,0);
INSERT INTO "hands" VALUES(22,1,1,9,'blackjack',1798728503,'6C 6S',12,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',6,0);
INSERT INTO "hands" VALUES(23,1,1,9,'blackjack',1798728503,'7S 7C',14,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',7,0);
INSERT INTO "hands" VALUES(24,1,1,9,'blackjack',1798728503,'5C 5C',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',8,0);
INSERT INTO "hands" VALUES(25,1,1,9,'blackjack',1798728503,'8C 8H',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',9,0);
INSERT INTO "hands" VALUES(26,1,1,9,'blackjack',1798728503,'6D 4H',10,'stand',NULL,NULL,NULL,'win','dealer bust','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',10,0);
INSERT INTO "hands" VALUES(27,1,1,10,'blackjack',1790001000,'10S 8S',18,'stand',1000,NULL,-1000,'loss','lower total','01a0c45f-ae40-7000-9f16-db8b175cb0e7',1,0);
INSERT INTO "hands" VALUES(28,1,1,11,'blackjack',1798728508,'10C 4C',14,'',500,NULL,0,'abandoned','unfinished','01a2cc92-e261-7670-8be7-3b16abb130ba',1,0);
INSERT INTO "hands" VALUES(29,1,1,11,'blackjack',1798728509,'10S 10H',20,'stand',NULL,NULL,NULL,'win','higher total','01a2cc92-e669-7d1a-b403-ff8ca86b2e68',1,0);
INSERT INTO "hands" VALUES(30,1,1,12,'blackjack',1798728510,'QD 6D',16,'',500,NULL,0,'abandoned','unfinished','01a2cc92-ea67-7021-81fb-72ba4cb4b9b7',1,0);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	CONSTRAINT uq_players_key UNIQUE ("key")
);
INSERT INTO "players" VALUES(1,'JOSÉ’S','josé’s');
INSERT INTO "players" VALUES(2,'Kim','kim');
INSERT INTO "players" VALUES(3,'007','007');
INSERT INTO "players" VALUES(4,'Ana','ana');
INSERT INTO "players" VALUES(5,'Ana​','ana​');
INSERT INTO "players" VALUES(6,'Νίκος','νίκοσ');
INSERT INTO "players" VALUES(7,'Lee','lee');
INSERT INTO "players" VALUES(8,'Sam','sam');
INSERT INTO "players" VALUES(9,'Sam 2','sam 2');
INSERT INTO "players" VALUES(10,'Kim 2','kim 2');
INSERT INTO "players" VALUES(11,'Dom','dom');
INSERT INTO "players" VALUES(12,'Eve','eve');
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
	partial BOOLEAN NOT NULL, shoe INTEGER, shoe_place INTEGER, undealt VARCHAR, binding BOOLEAN DEFAULT 0 NOT NULL, guests VARCHAR, face_down VARCHAR, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_session_id FOREIGN KEY(session_id) REFERENCES sessions (id), 
	CONSTRAINT uq_rounds_uuid UNIQUE (uuid), 
	CONSTRAINT uq_rounds_session_id_number UNIQUE (session_id, number)
);
INSERT INTO "rounds" VALUES(1,'55415840-bc5a-4088-afe6-f5d4df5bc226','01a0c450-6c00-7000-a3ce-86ce5797c891',1,1790000000,'#1:10/1000 #2:10/1000','10S 10H 10D 10C 8S 9S','stand stand',NULL,'10D 9S',19,9,2,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(2,'12547138-9443-4966-b762-66eb5f828342','01a0c451-f2a0-7000-8643-1afb1c2ab4d0',1,1790000100,'#1','10S 10C 10H 9C','stand',NULL,'10C 9C',19,9,1,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(3,'46bc1e41-0977-48e2-bbf5-51a10b187479','01a0c453-7940-7000-ad1e-990052150126',1,1790000200,'#1','10S 10C 10H 9C','stand',NULL,'10C 9C',19,9,1,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(4,'c8ed1d2d-72ad-4f59-b531-03f2ba56ea29','01a0c454-ffe0-7000-aeb5-6ea9678505da',1,1790000300,'#1','10S 10C 8S 9C','stand',NULL,'10C 9C',19,9,1,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(5,'18c4cee9-450b-4f04-b984-f03f5ac2ba3b','01a2cc92-c2d8-7396-8cbc-5885ffbfd17e',1,1798728499,'#1:5/1000','10H 2H QS 8D 2C 8H','stand',NULL,'2H 8D 2C 8H',20,8,1,0,1,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(6,'6f07ec65-f99f-45ca-9d4b-f6b04549b0b3','01a2cc92-c2d8-7396-8cbc-5885ffbfd17e',2,1798728499,'#1:5/1000','5S 3S 4D 9H QC','stand',NULL,'3S 9H QC',22,9,1,0,1,6,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(7,'7af855a5-901e-45a2-a243-2bd35084a8c3','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',1,1798728502,'#1','AH 9S 7D 5D 5C','stand',NULL,'9S 5D 5C',19,5,1,0,1,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(8,'9ebbe29c-17e1-4984-9cf7-a8b5ab36651d','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',2,1798728502,'#1','AH 4S 6H 4D 10S','stand',NULL,'4S 4D 10S',18,4,1,0,2,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(9,'7e899953-2166-4e20-b391-45345b8aa1f3','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',3,1798728502,'#1','JS 7C 6S QS','stand',NULL,'7C QS',17,10,1,0,3,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(10,'1d2af854-f692-4ae4-aa5b-7c9df1964b28','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',4,1798728502,'#1','6D QC 3D 4H 4D','stand',NULL,'QC 4H 4D',18,4,1,0,4,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(11,'ca515ba6-86a4-4b3a-96d9-89e0f9969336','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',5,1798728502,'#1','AC AS 8S 3C QD 8H','stand',NULL,'AS 3C QD 8H',22,3,1,0,5,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(12,'6708b7b9-ede7-4ce3-b076-0e02c200d74f','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',6,1798728502,'#1','6C 2C 6S 2D 10D 10C','stand',NULL,'2C 2D 10D 10C',24,2,1,0,6,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(13,'43cb54c2-7b55-4c23-b1e5-6f1d9b9f9958','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',7,1798728502,'#1','7S JS 7C 3D JD','stand',NULL,'JS 3D JD',23,3,1,0,7,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(14,'2fb36d40-dbf9-4271-9f08-80f4da5bb3fd','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',8,1798728502,'#1','5C 10D 5C 9D','stand',NULL,'10D 9D',19,9,1,0,8,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(15,'0411b9e0-d0ff-459d-be3a-6e974a84ffc3','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',9,1798728502,'#1','8C AC 8H 9D','stand',NULL,'AC 9D',20,9,1,0,9,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(16,'1a94678c-f9e8-4678-84f6-5449d0cebc3c','01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a',10,1798728502,'#1','6D 5C 4H QC KS','stand',NULL,'5C QC KS',25,10,1,0,10,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(17,'b214008e-1a81-4ac6-ad69-4452a592bb3b','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',1,1798728503,'#1','AH 9S 7D 5D 5C','stand',NULL,'9S 5D 5C',19,5,1,0,1,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(18,'83c54278-1f63-466e-b258-f19b0185fa9d','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',2,1798728503,'#1','AH 4S 6H 4D 10S','stand',NULL,'4S 4D 10S',18,4,1,0,2,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(19,'4c613ba0-c1b0-46d9-a963-025eab5ab981','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',3,1798728503,'#1','JS 7C 6S QS','stand',NULL,'7C QS',17,10,1,0,3,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(20,'214ee14e-b98d-49a0-b04d-db20557293f1','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',4,1798728503,'#1','6D QC 3D 4H 4D','stand',NULL,'QC 4H 4D',18,4,1,0,4,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(21,'09c6597d-a1bb-4603-bb8d-a7bd3879fbd8','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',5,1798728503,'#1','AC AS 8S 3C QD 8H','stand',NULL,'AS 3C QD 8H',22,3,1,0,5,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(22,'23d57780-9c15-4c5f-84df-c9d4ad0aa694','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',6,1798728503,'#1','6C 2C 6S 2D 10D 10C','stand',NULL,'2C 2D 10D 10C',24,2,1,0,6,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(23,'1ddc71f6-e318-4898-b121-9c7581ada629','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',7,1798728503,'#1','7S JS 7C 3D JD','stand',NULL,'JS 3D JD',23,3,1,0,7,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(24,'8b84a99e-96c8-45cc-ab29-afb2f24e0954','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',8,1798728503,'#1','5C 10D 5C 9D','stand',NULL,'10D 9D',19,9,1,0,8,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(25,'f76177aa-0b52-4d22-acf2-dab504d652b8','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',9,1798728503,'#1','8C AC 8H 9D','stand',NULL,'AC 9D',20,9,1,0,9,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(26,'883e8f95-c726-4eb2-97be-92a74c975024','01a2cc92-cf30-7e79-bf76-b1acbf7c330f',10,1798728503,'#1','6D 5C 4H QC KS','stand',NULL,'5C QC KS',25,10,1,0,10,0,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(27,'d8a973b3-dcfd-4b7a-98d1-d64e5366e54f','01a0c45f-ae40-7000-9f16-db8b175cb0e7',1,1790001000,'#1:100/1000','10S 10C 8S 9C','stand',NULL,'10C 9C',19,9,1,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(28,'36f8746e-d69b-4d8e-9917-7a2f852c6743','01a2cc92-e261-7670-8be7-3b16abb130ba',1,1798728508,'#1:50/1000','10C ?? 4C 5S','',NULL,'?? 5S',NULL,5,1,0,1,0,'',0,NULL,'2C');
INSERT INTO "rounds" VALUES(29,'022ac654-bf9c-4e39-b521-d045d3e0dd07','01a2cc92-e669-7d1a-b403-ff8ca86b2e68',1,1798728509,'#1','10S 10C 10H 9C','stand',NULL,'10C 9C',19,9,1,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "rounds" VALUES(30,'f58406b9-1385-4749-a308-b27fe787af90','01a2cc92-ea67-7021-81fb-72ba4cb4b9b7',1,1798728510,'#1:50/1000','QD ?? 6D QS','',NULL,'?? QS',NULL,10,1,0,1,0,'',0,NULL,'KD');
CREATE TABLE sessions (
	id VARCHAR(36) NOT NULL, 
	game VARCHAR NOT NULL, 
	rules VARCHAR, 
	dealt VARCHAR NOT NULL, fixed_bet INTEGER, challenge VARCHAR, count VARCHAR, 
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('01a0c450-6c00-7000-a3ce-86ce5797c891','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','random',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES('01a0c451-f2a0-7000-8643-1afb1c2ab4d0','blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','random',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES('01a0c453-7940-7000-ad1e-990052150126','blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','random',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES('01a0c454-ffe0-7000-aeb5-6ea9678505da','blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','random',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES('01a2cc92-c2d8-7396-8cbc-5885ffbfd17e','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','seeded',5,NULL,'hilo');
INSERT INTO "sessions" VALUES('01a2cc92-ccde-7f1d-8dcd-b1acb9485c3a','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=no','challenge',NULL,'Daily:2026-12-28',NULL);
INSERT INTO "sessions" VALUES('01a2cc92-cf30-7e79-bf76-b1acbf7c330f','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=no','challenge',NULL,'Daily:2026-12-28',NULL);
INSERT INTO "sessions" VALUES('01a0c45f-ae40-7000-9f16-db8b175cb0e7','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','random',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES('01a2cc92-e261-7670-8be7-3b16abb130ba','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','random',50,NULL,NULL);
INSERT INTO "sessions" VALUES('01a2cc92-e669-7d1a-b403-ff8ca86b2e68','blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','random',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES('01a2cc92-ea67-7021-81fb-72ba4cb4b9b7','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','random',50,NULL,NULL);
CREATE UNIQUE INDEX ix_rounds_order ON rounds (played_at, session_id, number);
CREATE INDEX ix_hands_totals ON hands (player_id, game, outcome, reason, net);
CREATE INDEX ix_hands_seat ON hands (game, seat, played_at, round_id);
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
CREATE UNIQUE INDEX ix_answers_timeline ON answers (player_id, answered_at, id);
CREATE INDEX ix_rounds_unfinished ON rounds (id) WHERE undealt IS NOT NULL;
CREATE INDEX ix_hands_timeline ON hands (player_id, game, played_at, sitting, round_number, number, outcome, net, bet, assisted);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',12);
COMMIT;
