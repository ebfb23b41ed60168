import { play } from "../../sound/speaker";
import { changeSettings, settings, type Settings } from "../../state/settings";
import { useStore, useWords } from "../common/hooks";

interface ChoiceProps<Name extends "motion" | "graphics"> {
  name: Name;
  options: Record<Settings[Name], string>;
}

function Choice<Name extends "motion" | "graphics">({ name, options }: ChoiceProps<Name>) {
  return (
    <label className="field">
      {useWords().settings[name]}
      <select value={useStore(settings)[name]} onChange={({ target }) => changeSettings({ [name]: target.value })}>
        {Object.entries<string>(options).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function SettingsFields() {
  const words = useWords().settings;
  const { volume, muted, minimap } = useStore(settings);

  function setVolume(chosen: number) {
    changeSettings({ volume: chosen, muted: false });
    play("info");
  }

  return (
    <>
      <label className="field">
        {words.volume}
        <input
          type="range"
          max={1}
          step={0.05}
          value={muted ? 0 : volume}
          onChange={({ target }) => setVolume(target.valueAsNumber)}
        />
      </label>
      <div className="row">
        <Choice name="graphics" options={words.qualities} />
        <Choice name="motion" options={words.motions} />
      </div>
      <label className="checkbox">
        {words.minimap}
        <input
          type="checkbox"
          checked={minimap}
          onChange={({ target }) => changeSettings({ minimap: target.checked })}
        />
      </label>
    </>
  );
}
