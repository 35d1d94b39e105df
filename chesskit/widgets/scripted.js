// The end of each script. Its `render` gets the model that holds the state: see scripted.py.

export default {
  async render({ model, el }) {
    return render({ model: await model.widget_manager.get_model(model.get("state_id")), el });
  },
};
