BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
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
	milliseconds BIGINT NOT NULL, imported BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (id), 
	CONSTRAINT fk_answers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "answers" VALUES('01a2d59a-aad4-764f-9c97-e873ff1ba539',2,1798880013,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 13','10','8H 5D JS','stand','hit',0,110291,1,0);
INSERT INTO "answers" VALUES('01a2d59a-aad7-7db2-b451-b3ecee3ac508',2,1798880013,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 10','3','8H 2S 3D','stand','double',0,670750,1,0);
INSERT INTO "answers" VALUES('01a2d59a-aad9-7882-b973-d73e2dc5b033',2,1798880013,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 13','10','8H 5H QS','stand','hit',0,110291,1,0);
INSERT INTO "answers" VALUES('01a2d59a-aada-7997-ab23-c5197195b28b',2,1798880013,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 10','3','8D 2D 3C','stand','double',0,670750,0,0);
INSERT INTO "answers" VALUES('01a2d59a-aadb-7b43-93dc-2a895e5ba576',2,1798880013,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 13','10','8H 5S 10H','stand','hit',0,110291,1,0);
INSERT INTO "answers" VALUES('01a2d59a-aadc-7bc2-9725-c682fd214de9',2,1798880013,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 10','3','8H 2H 3S','stand','double',0,670750,1,0);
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
INSERT INTO "grades" VALUES(29,1,1,3,1,0,0,-10,1,0,1,0,44409641459,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,1],["hit","stand","double","split"],1,3,0,[],false,false],"stand","hit",44409641459,"pair of aces: split against 2 to 10, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(30,1,1,3,1,0,0,-10,1,0,1,0,28896274333,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,4],["hit","stand","double"],2,0,0,[],false,false],"stand","hit",28896274333,"soft 15 or 16: double against 4 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(31,1,1,3,1,0,0,10,1,1,1,0,33526876976,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,2],["hit","stand","double"],6,0,0,[],false,false],"stand","double",33526876976,"soft 13 or 14: double against 5 or 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(32,1,1,3,1,0,0,-10,1,0,1,0,8417091556,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,7],["hit","stand","double"],9,0,0,[],false,false],"stand","hit",8417091556,"soft 18: stand against 2, 7 or 8, double against 3 to 6 (stand if you can''t), otherwise hit"]]',0);
INSERT INTO "grades" VALUES(33,1,1,3,1,0,0,-10,1,0,1,0,43066222604,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[7,7],["hit","stand","double","split"],7,3,0,[],false,false],"stand","split",43066222604,"pair of 7s: split against 2 to 7, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(34,1,1,3,1,0,0,10,1,1,1,1,0,-514056455,124553329600,102544532828,44671563110,NULL,0);
INSERT INTO "grades" VALUES(35,1,1,3,1,0,0,-10,1,0,1,0,37889932077,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[4,5],["hit","stand","double"],3,0,0,[],false,false],"stand","double",37889932077,"hard 9: double against 3 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(36,1,1,3,1,0,0,-10,1,0,1,1,0,-514056455,124553329600,102544532828,44671563110,NULL,0);
INSERT INTO "grades" VALUES(37,1,1,3,1,0,0,-10,1,0,1,0,69184953945,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[5,5],["hit","stand","double","split"],9,3,0,[],false,false],"stand","double",69184953945,"pair of 5s: double against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(38,1,1,3,1,0,0,-10,1,0,1,0,10319599035,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[8,8],["hit","stand","double","split"],1,3,0,[],false,false],"stand","hit",10319599035,"pair of 8s: split against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(39,1,1,3,1,0,0,-10,1,0,1,0,44409641459,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,1],["hit","stand","double","split"],1,3,0,[],false,false],"stand","hit",44409641459,"pair of aces: split against 2 to 10, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(40,1,1,3,1,0,0,-10,1,0,1,0,28896274333,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,4],["hit","stand","double"],2,0,0,[],false,false],"stand","hit",28896274333,"soft 15 or 16: double against 4 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(41,1,1,3,1,0,0,10,1,1,1,0,33526876976,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,2],["hit","stand","double"],6,0,0,[],false,false],"stand","double",33526876976,"soft 13 or 14: double against 5 or 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(42,1,1,3,1,0,0,-10,1,0,1,0,8417091556,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[1,7],["hit","stand","double"],9,0,0,[],false,false],"stand","hit",8417091556,"soft 18: stand against 2, 7 or 8, double against 3 to 6 (stand if you can''t), otherwise hit"]]',0);
INSERT INTO "grades" VALUES(43,1,1,3,1,0,0,-10,1,0,1,0,43066222604,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[7,7],["hit","stand","double","split"],7,3,0,[],false,false],"stand","split",43066222604,"pair of 7s: split against 2 to 7, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(44,1,1,3,1,0,0,10,1,1,1,1,0,-514056455,124553329600,102544532828,44671563110,NULL,0);
INSERT INTO "grades" VALUES(45,1,1,3,1,0,0,-10,1,0,1,0,37889932077,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[4,5],["hit","stand","double"],3,0,0,[],false,false],"stand","double",37889932077,"hard 9: double against 3 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(46,1,1,3,1,0,0,-10,1,0,1,1,0,-514056455,124553329600,102544532828,44671563110,NULL,0);
INSERT INTO "grades" VALUES(47,1,1,3,1,0,0,-10,1,0,1,0,69184953945,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[5,5],["hit","stand","double","split"],9,3,0,[],false,false],"stand","double",69184953945,"pair of 5s: double against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(48,1,1,3,1,0,0,-10,1,0,1,0,10319599035,-514056455,124553329600,102544532828,44671563110,'["vegas,surrender=no,bets=no,peek=no",[1,[[8,8],["hit","stand","double","split"],1,3,0,[],false,false],"stand","hit",10319599035,"pair of 8s: split against 2 to 9, otherwise hit"]]',0);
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
INSERT INTO "hands" VALUES(1,1,1,1,'blackjack',1798880009,'10H 2C',12,'stand',200,NULL,200,'win','dealer bust','01a2d59a-9c2d-76da-8386-521fca13ef30',1,0);
INSERT INTO "hands" VALUES(1,2,1,2,'blackjack',1798880009,'2H 8H',10,'stand',300,NULL,300,'win','dealer bust','01a2d59a-9c2d-76da-8386-521fca13ef30',1,0);
INSERT INTO "hands" VALUES(2,1,1,1,'blackjack',1798880009,'QC 7C',17,'stand',400,NULL,0,'push','equal totals','01a2d59a-9c2d-76da-8386-521fca13ef30',2,0);
INSERT INTO "hands" VALUES(2,2,1,2,'blackjack',1798880009,'5C 8C',13,'stand',100,NULL,-100,'loss','lower total','01a2d59a-9c2d-76da-8386-521fca13ef30',2,0);
INSERT INTO "hands" VALUES(3,1,1,1,'blackjack',1798880009,'10S 9S',19,'stand',5000,NULL,0,'push','equal totals','01a2d59a-9dca-7d68-862a-03cad38c9e34',1,0);
INSERT INTO "hands" VALUES(3,2,1,3,'blackjack',1798880009,'10H 7H',17,'stand',4950,NULL,-4950,'loss','lower total','01a2d59a-9dca-7d68-862a-03cad38c9e34',1,0);
INSERT INTO "hands" VALUES(4,1,1,1,'blackjack',1798880009,'10S 9S',19,'stand',5000,NULL,0,'push','equal totals','01a2d59a-9dca-7d68-862a-03cad38c9e34',2,0);
INSERT INTO "hands" VALUES(4,2,1,3,'blackjack',1798880009,'10H 7H',17,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-9dca-7d68-862a-03cad38c9e34',2,0);
INSERT INTO "hands" VALUES(5,1,1,1,'blackjack',1798880009,'10S 7H',17,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-9dca-7d68-862a-03cad38c9e34',3,0);
INSERT INTO "hands" VALUES(6,1,1,1,'blackjack',1798880009,'10S 7H',17,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-9dca-7d68-862a-03cad38c9e34',4,0);
INSERT INTO "hands" VALUES(7,1,1,1,'blackjack',1798880010,'10S 8S',18,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',1,0);
INSERT INTO "hands" VALUES(7,2,1,3,'blackjack',1798880010,'10H KS',20,'stand',100,NULL,0,'push','equal totals','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',1,0);
INSERT INTO "hands" VALUES(7,3,1,2,'blackjack',1798880010,'10D KH',20,'stand',100,NULL,0,'push','equal totals','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',1,0);
INSERT INTO "hands" VALUES(8,1,1,1,'blackjack',1798880010,'10S 8S',18,'stand',4950,NULL,-4950,'loss','lower total','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',2,0);
INSERT INTO "hands" VALUES(8,2,1,3,'blackjack',1798880010,'10H KS',20,'stand',100,NULL,0,'push','equal totals','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',2,0);
INSERT INTO "hands" VALUES(8,3,1,2,'blackjack',1798880010,'10D KH',20,'stand',100,NULL,0,'push','equal totals','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',2,0);
INSERT INTO "hands" VALUES(9,2,1,3,'blackjack',1798880010,'10S 8S',18,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',3,0);
INSERT INTO "hands" VALUES(9,3,1,2,'blackjack',1798880010,'10H KS',20,'stand',100,NULL,0,'push','equal totals','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',3,0);
INSERT INTO "hands" VALUES(10,2,1,3,'blackjack',1798880010,'10S 8S',18,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',4,0);
INSERT INTO "hands" VALUES(10,3,1,2,'blackjack',1798880010,'10H KS',20,'stand',100,NULL,0,'push','equal totals','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',4,0);
INSERT INTO "hands" VALUES(11,3,1,2,'blackjack',1798880010,'10S KS',20,'stand',100,NULL,100,'win','higher total','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',5,0);
INSERT INTO "hands" VALUES(12,1,1,1,'blackjack',1798880010,'JD 4C',14,'stand',100,NULL,100,'win','dealer bust','01a2d59a-a0a5-7459-91fa-deb91208f1a4',1,0);
INSERT INTO "hands" VALUES(13,1,1,1,'blackjack',1798880010,'8C 3S',11,'stand',100,NULL,100,'win','dealer bust','01a2d59a-a0a5-7459-91fa-deb91208f1a4',2,0);
INSERT INTO "hands" VALUES(14,1,1,1,'blackjack',1798880010,'6C 7C',13,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',3,0);
INSERT INTO "hands" VALUES(15,1,1,1,'blackjack',1798880010,'JS 4C',14,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',4,0);
INSERT INTO "hands" VALUES(16,1,1,1,'blackjack',1798880010,'10D 4D',14,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',5,0);
INSERT INTO "hands" VALUES(17,1,1,1,'blackjack',1798880010,'8C 4H',12,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',6,0);
INSERT INTO "hands" VALUES(18,1,1,1,'blackjack',1798880010,'7D 8C',15,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',7,0);
INSERT INTO "hands" VALUES(19,1,1,1,'blackjack',1798880010,'QS 4H',14,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',8,0);
INSERT INTO "hands" VALUES(20,1,1,1,'blackjack',1798880010,'7H 5H',12,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',9,0);
INSERT INTO "hands" VALUES(21,1,1,1,'blackjack',1798880010,'JD 8H',18,'stand',100,NULL,-100,'loss','lower total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',10,0);
INSERT INTO "hands" VALUES(22,1,1,1,'blackjack',1798880010,'3S KS',13,'stand',100,NULL,100,'win','dealer bust','01a2d59a-a0a5-7459-91fa-deb91208f1a4',11,0);
INSERT INTO "hands" VALUES(23,1,1,1,'blackjack',1798880010,'9D KS',19,'stand',100,NULL,100,'win','higher total','01a2d59a-a0a5-7459-91fa-deb91208f1a4',12,0);
INSERT INTO "hands" VALUES(24,1,1,1,'blackjack',1798880010,'4H 9C',13,'stand',500,NULL,-500,'loss','lower total','01a2d59a-a255-723e-90ce-512f59081cdc',1,0);
INSERT INTO "hands" VALUES(25,1,1,1,'blackjack',1798880010,'9S QD',19,'',600,NULL,0,'abandoned','unfinished','01a2d59a-a255-723e-90ce-512f59081cdc',2,0);
INSERT INTO "hands" VALUES(26,1,1,3,'blackjack',1798880011,'10S KS',20,'stand',5000,NULL,5000,'win','higher total','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',1,0);
INSERT INTO "hands" VALUES(26,2,1,2,'blackjack',1798880011,'10H 8S',18,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',1,0);
INSERT INTO "hands" VALUES(27,1,1,3,'blackjack',1798880011,'10S KS',20,'stand',5000,NULL,5000,'win','higher total','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',2,0);
INSERT INTO "hands" VALUES(27,2,1,2,'blackjack',1798880011,'10H 8S',18,'stand',5000,NULL,-5000,'loss','lower total','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',2,0);
INSERT INTO "hands" VALUES(28,1,1,3,'blackjack',1798880011,'10S KS',20,'stand',100,NULL,100,'win','higher total','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',3,0);
INSERT INTO "hands" VALUES(29,1,1,2,'blackjack',1798880013,'AC AD',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',1,0);
INSERT INTO "hands" VALUES(30,1,1,2,'blackjack',1798880013,'AC 4H',15,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',2,0);
INSERT INTO "hands" VALUES(31,1,1,2,'blackjack',1798880013,'AD 2D',13,'stand',NULL,NULL,NULL,'win','dealer bust','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',3,0);
INSERT INTO "hands" VALUES(32,1,1,2,'blackjack',1798880013,'AS 7C',18,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',4,0);
INSERT INTO "hands" VALUES(33,1,1,2,'blackjack',1798880013,'7H 7C',14,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',5,0);
INSERT INTO "hands" VALUES(34,1,1,2,'blackjack',1798880013,'AD 8C',19,'stand',NULL,NULL,NULL,'win','dealer bust','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',6,0);
INSERT INTO "hands" VALUES(35,1,1,2,'blackjack',1798880013,'5D 4C',9,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',7,0);
INSERT INTO "hands" VALUES(36,1,1,2,'blackjack',1798880013,'QS KC',20,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',8,0);
INSERT INTO "hands" VALUES(37,1,1,2,'blackjack',1798880013,'5S 5H',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',9,0);
INSERT INTO "hands" VALUES(38,1,1,2,'blackjack',1798880013,'8D 8C',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',10,0);
INSERT INTO "hands" VALUES(39,1,1,4,'blackjack',1798880014,'AC AD',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',1,0);
INSERT INTO "hands" VALUES(40,1,1,4,'blackjack',1798880014,'AC 4H',15,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',2,0);
INSERT INTO "hands" VALUES(41,1,1,4,'blackjack',1798880014,'AD 2D',13,'stand',NULL,NULL,NULL,'win','dealer bust','01a2d59a-af6e-7551-9725-b1ac540f99e8',3,0);
INSERT INTO "hands" VALUES(42,1,1,4,'blackjack',1798880014,'AS 7C',18,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',4,0);
INSERT INTO "hands" VALUES(43,1,1,4,'blackjack',1798880014,'7H 7C',14,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',5,0);
INSERT INTO "hands" VALUES(44,1,1,4,'blackjack',1798880014,'AD 8C',19,'stand',NULL,NULL,NULL,'win','dealer bust','01a2d59a-af6e-7551-9725-b1ac540f99e8',6,0);
INSERT INTO "hands" VALUES(45,1,1,4,'blackjack',1798880014,'5D 4C',9,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',7,0);
INSERT INTO "hands" VALUES(46,1,1,4,'blackjack',1798880014,'QS KC',20,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',8,0);
INSERT INTO "hands" VALUES(47,1,1,4,'blackjack',1798880014,'5S 5H',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',9,0);
INSERT INTO "hands" VALUES(48,1,1,4,'blackjack',1798880014,'8D 8C',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2d59a-af6e-7551-9725-b1ac540f99e8',10,0);
CREATE TABLE marks (
	kind VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_marks PRIMARY KEY (kind, value, player_id), 
	CONSTRAINT fk_marks_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "marks" VALUES('sender','e4356e1e',2);
INSERT INTO "marks" VALUES('sender','540f99e8',4);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, uuid VARCHAR(36) DEFAULT '' NOT NULL, 
	CONSTRAINT uq_players_key UNIQUE ("key")
);
INSERT INTO "players" VALUES(1,'Ana','ana','0272e165-0928-46b9-821a-e5f15729b408');
INSERT INTO "players" VALUES(2,'Zoë','zoë','47323647-0200-4b9e-9ccd-fb79d7589bd8');
INSERT INTO "players" VALUES(3,'Tom','tom','53bb83b1-062e-418d-bd35-da985ffa0bbf');
INSERT INTO "players" VALUES(4,'Sam','sam','2214aa59-f5cf-443e-855b-cc5cf8650e9d');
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
	partial BOOLEAN NOT NULL, shoe INTEGER, shoe_place INTEGER, undealt VARCHAR, binding BOOLEAN DEFAULT 0 NOT NULL, guests VARCHAR, face_down VARCHAR, live_until BIGINT DEFAULT '0' NOT NULL, scripted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_session_id FOREIGN KEY(session_id) REFERENCES sessions (id), 
	CONSTRAINT uq_rounds_uuid UNIQUE (uuid), 
	CONSTRAINT uq_rounds_session_id_number UNIQUE (session_id, number)
);
INSERT INTO "rounds" VALUES(1,'1f0b5a36-eab5-4220-aaa3-09e00c6354ab','01a2d59a-9c2d-76da-8386-521fca13ef30',1,1798880009,'#1:20/1000 #2:30/1000 #3:25/1000@chaser','10H 2H QS 8D 2C 8H 5S 3S 4D 9H','stand stand stand',NULL,'8D 3S 4D 9H',24,3,2,0,1,0,NULL,0,NULL,NULL,1798880609,1);
INSERT INTO "rounds" VALUES(2,'f458b808-195b-41a1-a89c-1ee85666492a','01a2d59a-9c2d-76da-8386-521fca13ef30',2,1798880009,'#1:40/1020 #2:10/1030 #3:25/1025@chaser','QC 5C AS 7C 7C 8C 5C KS 7S QH','stand stand hit hit',NULL,'7C KS',17,10,2,0,1,10,NULL,0,NULL,NULL,1798880609,1);
INSERT INTO "rounds" VALUES(3,'52bafda9-d69f-43ed-ae3a-460471830124','01a2d59a-9dca-7d68-862a-03cad38c9e34',1,1798880009,'#1:500/1000 #2:495/1000','10S 10H 10D 9S 7H 9D','stand stand',NULL,'10D 9D',19,9,2,0,1,0,NULL,0,NULL,NULL,1798880609,1);
INSERT INTO "rounds" VALUES(4,'f24ba7d5-0cf4-4917-b182-ca6a5c965974','01a2d59a-9dca-7d68-862a-03cad38c9e34',2,1798880009,'#1:500/1000 #2:500/505','10S 10H 10D 9S 7H 9D','stand stand',NULL,'10D 9D',19,9,2,0,2,0,NULL,0,NULL,NULL,1798880609,1);
INSERT INTO "rounds" VALUES(5,'0a870ad8-cb95-4dd7-9ffe-c4cae47e736c','01a2d59a-9dca-7d68-862a-03cad38c9e34',3,1798880009,'#1:500/1000','10S 10D 7H 9D','stand',NULL,'10D 9D',19,9,1,0,3,0,NULL,0,NULL,NULL,1798880609,1);
INSERT INTO "rounds" VALUES(6,'d0871861-5689-40dc-981b-6f79be241baf','01a2d59a-9dca-7d68-862a-03cad38c9e34',4,1798880009,'#1:500/500','10S 10D 7H 9D','stand',NULL,'10D 9D',19,9,1,0,4,0,NULL,0,NULL,NULL,1798880609,1);
INSERT INTO "rounds" VALUES(7,'fd17d380-8312-46be-b38e-69fed40426f5','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',1,1798880010,'#1:500/1000 #2:10/1000 #3:10/1000','10S 10H 10D 10C 8S KS KH KD','stand stand stand',NULL,'10C KD',20,10,3,0,1,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(8,'11a7e018-a90a-42c6-ba4a-d6ae94970ad5','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',2,1798880010,'#1:495/500 #2:10/1000 #3:10/1000','10S 10H 10D 10C 8S KS KH KD','stand stand stand',NULL,'10C KD',20,10,3,0,2,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(9,'7ea6adf1-ab8e-40f3-9e28-72df5cbbddf1','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',3,1798880010,'#2:500/1000 #3:10/1000','10S 10H 10D 8S KS KH','stand stand',NULL,'10D KH',20,10,2,0,3,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(10,'25983bb1-455f-4819-a10a-6c5df6c24e9f','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',4,1798880010,'#2:500/500 #3:10/1000','10S 10H 10D 8S KS KH','stand stand',NULL,'10D KH',20,10,2,0,4,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(11,'b80715bf-25f0-44e8-9b84-e66e08f91e33','01a2d59a-9f37-7542-a4a2-cb8b6a6c8343',5,1798880010,'#3:10/1000','10S 10H KS 9S','stand',NULL,'10H 9S',19,9,1,0,5,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(12,'38c67a32-a758-4c62-acaa-e61897213213','01a2d59a-a0a5-7459-91fa-deb91208f1a4',1,1798880010,'#1:10/1000 #2:25/1000@timid #3:50/1000@copycat','JD 10H JS AH 4C 8S 10C 3H 9S KD','stand stand stand',NULL,'AH 3H 9S KD',23,3,1,0,1,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(13,'f92ca4e9-591a-4cee-9760-384fbcb5b096','01a2d59a-a0a5-7459-91fa-deb91208f1a4',2,1798880010,'#1:10/1010 #2:25/1025@timid #3:50/1050@copycat','8C AS AD 7H 3S 9S 10H 2H 2S 5H 8D','stand stand',NULL,'7H 2H 2S 5H 8D',24,2,1,0,1,10,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(14,'1ecce0fb-3fe0-4c46-919b-22b7f6208e71','01a2d59a-a0a5-7459-91fa-deb91208f1a4',3,1798880010,'#1:10/1020 #2:25/1050@timid #3:50/1125@copycat','6C 6H 6S KD 7C 7H 5S 7C JC','stand stand hit',NULL,'KD 7C',17,7,1,0,1,21,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(15,'6a699d32-4a0a-4b36-8bfe-055daf7dc93f','01a2d59a-a0a5-7459-91fa-deb91208f1a4',4,1798880010,'#1:10/1010 #2:25/1025@timid #3:50/1175@copycat','JS 8D QD JD 4C JC KH 4H 3C','stand stand stand',NULL,'JD 4H 3C',17,4,1,0,1,30,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(16,'14be6052-2eb6-43c3-8e95-e300a3b9dcfc','01a2d59a-a0a5-7459-91fa-deb91208f1a4',5,1798880010,'#1:10/1000 #2:25/1050@timid #3:50/1225@copycat','10D KH 7S 8C 4D 8H 2H 5H AD 5D','stand stand hit stand',NULL,'8C 5H 5D',18,5,1,0,1,39,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(17,'8ed8363d-69a8-45f6-8a02-2174806f054c','01a2d59a-a0a5-7459-91fa-deb91208f1a4',6,1798880010,'#1:10/990 #2:25/1050@timid #3:50/1275@copycat','8C QD 2H 2C 4H 9C AS 9H 7H 5S 5C','stand stand hit stand',NULL,'2C 9H 5S 5C',21,9,1,0,1,49,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(18,'d5e72f82-33d8-4345-a9c4-37a0ef4297a4','01a2d59a-a0a5-7459-91fa-deb91208f1a4',7,1798880010,'#1:10/980 #2:25/1025@timid #3:50/1225@copycat','7D 2D QC 10C 8C AS JC KD 9S','stand hit stand stand',NULL,'10C KD',20,10,1,0,1,60,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(19,'bddfea9a-ae44-4b6e-97f9-2d2de7d1e88e','01a2d59a-a0a5-7459-91fa-deb91208f1a4',8,1798880010,'#1:10/970 #2:25/1000@timid #3:50/1225@copycat','QS 8D 6D 5S 4H 8H 3D 6D AH 6S','stand stand hit stand',NULL,'5S 6D 6S',17,6,1,0,1,69,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(20,'418b92c6-b7d6-45b1-a08c-2e0fba570550','01a2d59a-a0a5-7459-91fa-deb91208f1a4',9,1798880010,'#1:10/960 #2:25/975@timid #3:50/1275@copycat','7H 2C JD 10H 5H 8S KC 8S KC','stand hit stand stand',NULL,'10H 8S',18,8,1,0,1,79,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(21,'a6593e79-f30a-4c32-ab1b-388527ad3466','01a2d59a-a0a5-7459-91fa-deb91208f1a4',10,1798880010,'#1:10/950 #2:25/1000@timid #3:50/1325@copycat','JD 5H 5D 10D 8H 8S 5S 4S QH 5S','stand stand hit stand',NULL,'10D 4S 5S',19,4,1,0,1,88,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(22,'68bde9e8-bffa-4473-8dcd-f34046967e4b','01a2d59a-a0a5-7459-91fa-deb91208f1a4',11,1798880010,'#1:10/940 #2:25/975@timid #3:50/1375@copycat','3S 6S AD 5C KS KH 2C 2S KC QD 3S 5D 8C','stand stand hit hit',NULL,'5C 2S 3S 5D 8C',23,2,1,0,1,98,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(23,'231a6072-f27e-4f85-8d49-c83af0c53c40','01a2d59a-a0a5-7459-91fa-deb91208f1a4',12,1798880010,'#1:10/950 #2:25/1000@timid #3:50/1325@copycat','9D AC QD AD KS 10C KD 7C','stand stand',NULL,'AD 7C',18,7,1,0,1,111,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(24,'632d97a7-6015-44bf-adf1-0616ad8e623b','01a2d59a-a255-723e-90ce-512f59081cdc',1,1798880010,'#1:50/1000 #2:25/1000@timid #3:50/1000@copycat','4H 10D 2H 5D 9C 5H JD KC AD JD 4H','stand stand hit hit',NULL,'5D KC 4H',19,10,1,0,1,0,NULL,0,NULL,NULL,1798880610,1);
INSERT INTO "rounds" VALUES(25,'f164ed0d-a8ac-4dbb-97c8-fff6eea7159c','01a2d59a-a255-723e-90ce-512f59081cdc',2,1798880010,'#1:60/950 #2:25/975@timid #3:50/950@copycat','9S 7D JD ?? QD QH 3D KD','',NULL,'?? KD',NULL,10,1,0,1,11,'',0,NULL,'10D',0,1);
INSERT INTO "rounds" VALUES(26,'82d1f86b-7b35-4fc2-91ab-5fac29b0d736','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',1,1798880011,'#1:500/1000 #2:500/1000','10S 10H 10D KS 8S 9S','stand stand',NULL,'10D 9S',19,9,2,0,1,0,NULL,0,NULL,NULL,1798880611,1);
INSERT INTO "rounds" VALUES(27,'b54fde8d-6a75-4f0b-9995-32a549f7cd99','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',2,1798880011,'#1:500/1500 #2:500/500','10S 10H 10D KS 8S 9S','stand stand',NULL,'10D 9S',19,9,2,0,2,0,NULL,0,NULL,NULL,1798880611,1);
INSERT INTO "rounds" VALUES(28,'054ff21f-c8f3-457f-af42-eefcce797333','01a2d59a-a3f5-75ba-8dd0-d4b59a952905',3,1798880011,'#1:10/2000','10S 10H KS 9S','stand',NULL,'10H 9S',19,9,1,0,3,0,NULL,0,NULL,NULL,1798880611,1);
INSERT INTO "rounds" VALUES(29,'41501212-3c14-432a-9fe1-cfe914c3c635','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',1,1798880013,'#1','AC AD AD 8S','stand',NULL,'AD 8S',19,1,1,0,1,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(30,'47560efe-f136-40ee-b4be-2fb9b788ab37','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',2,1798880013,'#1','AC 2D 4H 9D QS','stand',NULL,'2D 9D QS',21,2,1,0,2,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(31,'83e2aa86-26cc-42f6-bb63-661c5313cde3','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',3,1798880013,'#1','AD 6C 2D KD 10S','stand',NULL,'6C KD 10S',26,6,1,0,3,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(32,'e3845426-a24d-4eaa-a2b6-944cff705a20','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',4,1798880013,'#1','AS 9D 7C KD','stand',NULL,'9D KD',19,9,1,0,4,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(33,'933e65d8-cbad-4b90-b26e-ff0bce455c69','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',5,1798880013,'#1','7H 7D 7C KC','stand',NULL,'7D KC',17,7,1,0,5,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(34,'fda6d711-5134-4bd1-8b96-0c9090e6150a','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',6,1798880013,'#1','AD 3D 8C 5S 8S 8C','stand',NULL,'3D 5S 8S 8C',24,3,1,0,6,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(35,'0d30a1cf-152b-4bea-8625-7986652ff9db','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',7,1798880013,'#1','5D 3H 4C 9C 9H','stand',NULL,'3H 9C 9H',21,3,1,0,7,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(36,'f5ee28ea-f359-4a48-8486-569a318cdd38','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',8,1798880013,'#1','QS 5S KC 5C AC','stand',NULL,'5S 5C AC',21,5,1,0,8,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(37,'64c7983d-f6f8-427b-8ddb-63ff918e96bf','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',9,1798880013,'#1','5S 9S 5H 9S','stand',NULL,'9S 9S',18,9,1,0,9,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(38,'b8357c6e-1289-49eb-a82d-744a58ee46cd','01a2d59a-ac3d-7832-b0b1-b1ace4356e1e',10,1798880013,'#1','8D AS 8C 9S','stand',NULL,'AS 9S',20,1,1,0,10,0,NULL,1,NULL,NULL,1798880613,1);
INSERT INTO "rounds" VALUES(39,'e4a024be-3d25-46d4-b67c-cb4b69601198','01a2d59a-af6e-7551-9725-b1ac540f99e8',1,1798880014,'#1','AC AD AD 8S','stand',NULL,'AD 8S',19,1,1,0,1,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(40,'425161ca-ea1e-4f80-b176-a431caed9088','01a2d59a-af6e-7551-9725-b1ac540f99e8',2,1798880014,'#1','AC 2D 4H 9D QS','stand',NULL,'2D 9D QS',21,2,1,0,2,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(41,'c08cf2af-dc7b-40e1-8e1a-1391689da114','01a2d59a-af6e-7551-9725-b1ac540f99e8',3,1798880014,'#1','AD 6C 2D KD 10S','stand',NULL,'6C KD 10S',26,6,1,0,3,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(42,'18fd8121-7272-443b-bff6-3b66d298eaba','01a2d59a-af6e-7551-9725-b1ac540f99e8',4,1798880014,'#1','AS 9D 7C KD','stand',NULL,'9D KD',19,9,1,0,4,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(43,'463de00b-a1b8-48cf-9bfe-3b135879bae4','01a2d59a-af6e-7551-9725-b1ac540f99e8',5,1798880014,'#1','7H 7D 7C KC','stand',NULL,'7D KC',17,7,1,0,5,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(44,'c02d105b-3693-46a2-93ed-9044b52046b5','01a2d59a-af6e-7551-9725-b1ac540f99e8',6,1798880014,'#1','AD 3D 8C 5S 8S 8C','stand',NULL,'3D 5S 8S 8C',24,3,1,0,6,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(45,'1c9bf831-0a28-4fe1-acbe-80d28d4ea129','01a2d59a-af6e-7551-9725-b1ac540f99e8',7,1798880014,'#1','5D 3H 4C 9C 9H','stand',NULL,'3H 9C 9H',21,3,1,0,7,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(46,'f0878870-b395-4a5e-b8d8-12b613eff54d','01a2d59a-af6e-7551-9725-b1ac540f99e8',8,1798880014,'#1','QS 5S KC 5C AC','stand',NULL,'5S 5C AC',21,5,1,0,8,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(47,'3de752dd-49e5-4057-9e68-25f03bdeb87b','01a2d59a-af6e-7551-9725-b1ac540f99e8',9,1798880014,'#1','5S 9S 5H 9S','stand',NULL,'9S 9S',18,9,1,0,9,0,NULL,0,NULL,NULL,0,0);
INSERT INTO "rounds" VALUES(48,'2a6d36da-ffa5-4e45-b95f-57af41342ed6','01a2d59a-af6e-7551-9725-b1ac540f99e8',10,1798880014,'#1','8D AS 8C 9S','stand',NULL,'AS 9S',20,1,1,0,10,0,NULL,0,NULL,NULL,0,0);
CREATE TABLE sessions (
	id VARCHAR(36) NOT NULL, 
	game VARCHAR NOT NULL, 
	rules VARCHAR, 
	dealt VARCHAR NOT NULL, fixed_bet INTEGER, challenge VARCHAR, count VARCHAR, imported BOOLEAN DEFAULT 0 NOT NULL, hosted_with VARCHAR, tournament VARCHAR, 
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('01a2d59a-9c2d-76da-8386-521fca13ef30','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','seeded',NULL,NULL,'hilo',0,NULL,NULL);
INSERT INTO "sessions" VALUES('01a2d59a-9dca-7d68-862a-03cad38c9e34','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','stacked',NULL,NULL,NULL,0,NULL,'rounds=4 #1 #2');
INSERT INTO "sessions" VALUES('01a2d59a-9f37-7542-a4a2-cb8b6a6c8343','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','stacked',NULL,NULL,NULL,0,NULL,'rounds=5 #1 #2 #3');
INSERT INTO "sessions" VALUES('01a2d59a-a0a5-7459-91fa-deb91208f1a4','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','tournament',NULL,NULL,NULL,0,NULL,'rounds=12 rung=1 #1 #2@timid #3@copycat');
INSERT INTO "sessions" VALUES('01a2d59a-a255-723e-90ce-512f59081cdc','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','tournament',NULL,NULL,NULL,0,NULL,'rounds=12 rung=1 #1 #2@timid #3@copycat');
INSERT INTO "sessions" VALUES('01a2d59a-a3f5-75ba-8dd0-d4b59a952905','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','stacked',NULL,NULL,NULL,0,NULL,'rounds=6 #1 #2');
INSERT INTO "sessions" VALUES('01a2d59a-ac3d-7832-b0b1-b1ace4356e1e','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=no,insurance=yes,penetration=75,bets=no,peek=no','challenge',NULL,'Daily:2027-01-01',NULL,0,NULL,NULL);
INSERT INTO "sessions" VALUES('01a2d59a-af6e-7551-9725-b1ac540f99e8','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=no,insurance=yes,penetration=75,bets=no,peek=no','challenge',NULL,'Daily:2027-01-01',NULL,1,NULL,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('players',4);
COMMIT;
