import { Crown } from "lucide-react";
import type { Colony, Player } from "../../net/protocol";
import { me } from "../../state/player";
import { avatars } from "../../state/room";
import { playerColor } from "../../world/people/outfit";
import { accent } from "../common/accent";
import { useStore, useWords } from "../common/hooks";
import { Invite } from "./Invite";

function Member({ member, isFounder }: { member: Player; isFounder: boolean }) {
  const words = useWords().colony;
  const ownId = useStore(me)?.id;
  const isHere = useStore(avatars).has(member.id) || member.id === ownId;
  return (
    <li className={isHere ? undefined : "away"} style={accent(playerColor(member.id))}>
      <span className="dot" role="img" aria-label={isHere ? words.here : words.away} />
      <span className="clipped">{member.name}</span>
      {isFounder && <Crown role="img" aria-label={words.founder} />}
    </li>
  );
}

export function ColonyCard({ colony }: { colony: Colony }) {
  const words = useWords();
  return (
    <section className="card colony-card">
      <h1 className="clipped">{colony.name}</h1>
      <ul aria-label={words.colony.members}>
        {colony.members.map((member) => (
          <Member key={member.id} member={member} isFounder={member.id === colony.founder} />
        ))}
      </ul>
      <Invite />
    </section>
  );
}
