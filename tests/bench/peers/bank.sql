create table accounts (id integer primary key, cash bigint not null check (cash >= 0)) with (fillfactor = 50);
create table golems (id integer primary key, owner integer not null);
create table listings (id integer primary key, seller integer not null, price bigint not null);
create table sales (listing integer primary key, buyer integer not null, price bigint not null);
create sequence next_listing;

insert into accounts select id, 1000000000 from generate_series(1, 10000) id;
insert into golems select id, 1 + id % 10000 from generate_series(1, 500000) id;
insert into listings select id, owner, 5000 from golems;

-- The lower id is locked first, so two transfers never deadlock.
create function transfer(payer integer, payee integer, amount bigint) returns void language plpgsql as $$
begin
  update accounts set cash = cash + sign(payer - payee)::bigint * amount where id = least(payer, payee);
  update accounts set cash = cash - sign(payer - payee)::bigint * amount where id = greatest(payer, payee);
end $$;
